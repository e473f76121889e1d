package io.memoryledger.lab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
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

    private static final String ENGINE = "io.memoryledger.engine..";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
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
                .layer("spring-ai")
                .definedBy("io.memoryledger.springai..")
                .layer("embeddings")
                .definedBy("io.memoryledger.embeddings..")
                .layer("engine")
                .definedBy(ENGINE)
                .layer("web")
                .definedBy("io.memoryledger.web..")
                .layer("server")
                .definedBy("io.memoryledger.server..")
                .layer("lab")
                .definedBy("io.memoryledger.lab..")
                .whereLayer("lab")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("server")
                .mayOnlyBeAccessedByLayers("lab")
                .whereLayer("web")
                .mayOnlyAccessLayers("api", "core", "projections", "engine")
                .whereLayer("engine")
                .mayOnlyAccessLayers("api", "core", "projections")
                .whereLayer("embeddings")
                .mayOnlyAccessLayers("api", "projections")
                .whereLayer("spring-ai")
                .mayOnlyAccessLayers("api")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("api")
                .whereLayer("projections")
                .mayOnlyAccessLayers("api", "core")
                .whereLayer("fixtures")
                .mayOnlyAccessLayers("api", "core", "projections")
                .check(PRODUCT);
    }

    @Test
    void theRulesAndProjectionsKnowNoSpringOrSql() {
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
    void theEngineIsAPlainLibrary() {
        noClasses()
                .that()
                .resideInAPackage(ENGINE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "picocli..",
                        "jakarta.servlet..",
                        "ch.qos.logback..",
                        "org.springframework.boot..",
                        "org.springframework.context..",
                        "ai.onnxruntime..")
                .check(PRODUCT);
    }

    @Test
    void noTwoClassesHaveTheSameName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("io.memoryledger.(**)").should().beFreeOfCycles().check(PRODUCT);
    }
}
