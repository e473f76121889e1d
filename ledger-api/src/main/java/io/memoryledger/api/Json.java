package io.memoryledger.api;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.time.DateTimeException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** The ledger's JSON. */
public final class Json {
    /** Refuses unknown fields, repeated fields and values of another type, rather than cleaning them up. */
    public static final JsonMapper STRICT = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual, text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(Include.NON_NULL))
            .addModule(new SimpleModule().addDeserializer(Instant.class, new IsoTime()))
            .build();

    /** For replies, to which a later server may have added fields. */
    public static final JsonMapper TOLERANT = STRICT.rebuild()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    /** Jackson reads an explicit {@code null} as a node; to the ledger it means absent. */
    public static @Nullable JsonNode absentIfNull(@Nullable JsonNode node) {
        return node == null || node.isNull() ? null : node;
    }

    /** What is wrong, without Jackson's advice on its own settings, which a user cannot change. */
    public static String causeOf(JacksonException failure) {
        return String.valueOf(failure.getOriginalMessage())
                .replaceFirst("(?s)( \\(but | \\(not recognized|: enable `).*", "");
    }

    /** Jackson's own reader also takes a number as a time, whose unit could only be guessed. */
    private static final class IsoTime extends ValueDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser parser, DeserializationContext context) {
            try {
                return Times.parse(parser.getString());
            } catch (DateTimeException e) {
                return context.reportInputMismatch(Instant.class, "expected an ISO 8601 time with an offset");
            }
        }
    }
}
