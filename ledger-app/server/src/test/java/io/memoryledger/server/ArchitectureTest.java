package io.memoryledger.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String API = "io.memoryledger.api..";
    private static final String CORE = "io.memoryledger.core..";
    private static final String PROJECTIONS = "io.memoryledger.projections..";
    private static final String FIXTURES = "io.memoryledger.fixtures..";

    private static final String TESTS = ArchitectureTest.class
            .getProtectionDomain()
            .getCodeSource()
            .getLocation()
            .getPath();

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains(TESTS))
            .importPackages("io.memoryledger");

    @Test
    void dependenciesRunOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy(API)
                .layer("core")
                .definedBy(CORE)
                .layer("projections")
                .definedBy(PROJECTIONS)
                .layer("fixtures")
                .definedBy(FIXTURES)
                .layer("server")
                .definedBy("io.memoryledger.server..")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("api")
                .whereLayer("projections")
                .mayOnlyAccessLayers("api", "core")
                .whereLayer("fixtures")
                .mayOnlyAccessLayers("api", "core")
                .check(PRODUCT);
    }

    @Test
    void onlyTheServerKnowsSpringOrSql() {
        noClasses()
                .that()
                .resideInAnyPackage(API, CORE, PROJECTIONS, FIXTURES)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "java.sql..", "javax.sql..")
                .check(PRODUCT);
    }

    @Test
    void theRulesAndThePlainClientNeedNoAxon() {
        noClasses()
                .that()
                .resideInAnyPackage(API, CORE)
                .and()
                .resideOutsideOfPackages("io.memoryledger.api.axon..", "io.memoryledger.core")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.axonframework..")
                .check(PRODUCT);
    }

    @Test
    void theRulesAreGivenTheirTimeAndRandomness() {
        noClasses()
                .that()
                .resideInAPackage(CORE)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .orShould()
                .callConstructor(Random.class)
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(SecureRandom.class, Files.class)
                .check(PRODUCT);
    }

    @Test
    void theDoorsHaveNoCycles() {
        slices().matching("io.memoryledger.server.(*)..")
                .that(DescribedPredicate.describe(
                        "are doors", slice -> slice.getNamePart(1).matches("door|http|mcp|console")))
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void theCoresFeaturesHaveNoCycles() {
        slices().matching("io.memoryledger.core.(*)..")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }
}
