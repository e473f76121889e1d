package io.memoryledger.core.policy;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.ValidationLimitExceededException;
import com.networknt.schema.dialect.DefaultDialectRegistry;
import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.content.TextComparison;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** JSON Schema, draft 2020-12 unless a schema names another, with nothing ever fetched. */
public final class PolicySchemas {
    /** Where {@code $ref}s branch, each level of a value doubles the work, and the tenant's other commands wait for it. */
    private static final int MOST_STEPS = 1_000_000;

    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, registry -> registry.schemaLoader(
                            loader -> loader.fetchRemoteResources(false))
                    .dialectRegistry(new DefaultDialectRegistry(SchemaFormats.DRAFTS))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .formatAssertionsEnabled(true)
                            .regularExpressionFactory(BoundedPatterns::compile)
                            .executionContextCustomizer((execution, schema) ->
                                    execution.executionConfig(config -> config.maxEvaluationSteps(MOST_STEPS)))
                            .build()));

    private static final Set<String> REFERENCES = Set.of("$ref", "$dynamicRef", "$recursiveRef");

    /** By the policy's own node, so that an entry goes when its policy does. */
    private static final Map<JsonNode, Schema> COMPILED = Collections.synchronizedMap(new WeakHashMap<>());

    private PolicySchemas() {}

    /** A schema that cannot be evaluated accepts nothing. */
    public static boolean accepts(JsonNode schema, JsonNode value) {
        try {
            return BoundedPatterns.within(() -> compile(schema).validate(value)).isEmpty();
        } catch (RuntimeException | StackOverflowError e) {
            return false;
        }
    }

    /** The fields of an object that the schema finds fault with. None if it cannot be evaluated. */
    public static Set<String> refusedFields(JsonNode schema, JsonNode object) {
        try {
            return BoundedPatterns.within(() -> compile(schema).validate(object)).stream()
                    .flatMap(error -> error.getInstanceLocation().getNameCount() == 0
                            ? Stream.ofNullable(error.getProperty())
                            : Stream.of(error.getInstanceLocation().getName(0)))
                    .collect(Collectors.toSet());
        } catch (RuntimeException | StackOverflowError e) {
            return Set.of();
        }
    }

    static void check(JsonNode schema, String path) {
        checkReferences(schema, path);
        SpecificationVersion draft = SpecificationVersion.DRAFT_2020_12;
        if (schema.has("$schema")) {
            String named = TextComparison.plain(schema.get("$schema")).replaceFirst("#$", "");
            draft = SpecificationVersion.fromDialectId(named)
                    .or(() -> SpecificationVersion.fromDialectId(named + "#"))
                    .orElseThrow(() -> invalid(path, "$schema names no published draft"));
        }
        Schema meta = REGISTRY.getSchema(SchemaLocation.of(draft.getDialectId()));
        try {
            SchemaKeywords.check(schema, draft);
            var errors = BoundedPatterns.within(() -> meta.validate(schema));
            if (!errors.isEmpty()) {
                throw new IllegalArgumentException(errors.get(0).toString().replaceFirst("^: ", ""));
            }
            BoundedPatterns.within(() -> compile(schema).validate(Json.STRICT.createObjectNode()));
        } catch (ValidationLimitExceededException e) {
            throw invalid(path, "checking it takes more than " + MOST_STEPS + " steps");
        } catch (RuntimeException e) {
            throw invalid(path, String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw invalid(path, "it refers to itself without end");
        }
    }

    private static Schema compile(JsonNode schema) {
        return COMPILED.computeIfAbsent(schema, node -> {
            // A copy, or the value would keep its own key alive.
            Schema compiled = REGISTRY.getSchema(node.deepCopy());
            compiled.initializeValidators();
            return compiled;
        });
    }

    private static void checkReferences(JsonNode node, String path) {
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            JsonNode value = field.getValue();
            if (REFERENCES.contains(field.getKey())
                    && value.isString()
                    && !value.stringValue().startsWith("#")) {
                throw invalid(path, field.getKey() + " points outside the policy; it must start with #");
            }
        }
        node.forEach(child -> checkReferences(child, path));
    }

    private static LedgerException invalid(String path, String cause) {
        return RefusalCode.INVALID_REQUEST.because(path + " is not a usable JSON Schema: " + cause);
    }
}
