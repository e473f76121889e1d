package io.memoryledger.web.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Body;
import io.memoryledger.api.Sized;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.core.input.CallValidator;
import io.memoryledger.core.input.Limits;
import io.memoryledger.web.request.JsonTypes;
import io.swagger.v3.oas.models.SpecVersion;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;

/** The JSON Schemas of the API's records, by the rules that {@link CallValidator} holds calls to. */
final class ApiSchemas {
    private final Limits limits;
    private final Map<String, Schema<?>> named = new TreeMap<>();

    ApiSchemas(Limits limits) {
        this.limits = limits;
    }

    /** The names that a call must give: those that are not nullable, and that its constructor does not fill in. */
    static List<String> requiredOf(Class<?> record) {
        JsonNode defaults = ApiDefaults.filledIn(record);
        return Arrays.stream(record.getRecordComponents())
                .filter(component -> !isNullable(component) && !defaults.has(component.getName()))
                .map(RecordComponent::getName)
                .toList();
    }

    /** Every record that a schema has referred to so far. */
    Map<String, Schema<?>> named() {
        return named;
    }

    Schema<?> ofReply(Class<?> type) {
        return of(ResolvableType.forClass(type), false);
    }

    /** A call's body: its components outside the path, or else the one that is the whole body. */
    Schema<?> ofBody(Endpoint endpoint) {
        List<RecordComponent> fields = Arrays.stream(endpoint.type().getRecordComponents())
                .filter(component -> !endpoint.inPath(component.getName()))
                .toList();
        return fields.size() == 1 && fields.get(0).isAnnotationPresent(Body.class)
                ? ofInput(fields.get(0))
                : reference(endpoint.type(), fields, true);
    }

    Schema<?> ofInput(RecordComponent component) {
        Schema<?> schema = of(ResolvableType.forType(component.getGenericType()), true);
        Object ifAbsent = ApiDefaults.of(component, limits);
        if (ifAbsent != null) {
            schema.setDefault(ifAbsent);
        }
        if (ifAbsent instanceof List<?> list && !list.isEmpty()) {
            // Generated clients send an empty list for one that was not set, which must not pass for a choice.
            schema.setMinItems(1);
        }
        Sized sized = component.getAnnotation(Sized.class);
        if (sized != null) {
            int most = limits.of(sized.value());
            switch (JsonTypes.of(component.getType())) {
                case "array" -> schema.setMaxItems(most);
                case "integer" -> schema.setMaximum(BigDecimal.valueOf(most));
                default -> schema.setDescription("At most " + most + " bytes of UTF-8.");
            }
        }
        return schema;
    }

    private Schema<?> of(ResolvableType type, boolean input) {
        Class<?> raw = type.toClass();
        if (raw.isRecord()) {
            return reference(raw, List.of(raw.getRecordComponents()), input);
        }
        Schema<String> schema = new Schema<>(SpecVersion.V31);
        if (raw == JsonNode.class) {
            schema.setDescription("Any JSON value.");
            return schema;
        }
        schema.addType(JsonTypes.of(raw));
        if (raw.isEnum()) {
            schema.setEnum(JsonTypes.constantsOf(raw));
        } else if (raw == Instant.class) {
            schema.setFormat("date-time");
        } else if (input && raw == String.class) {
            schema.setMinLength(1);
        } else if (JsonTypes.of(raw).equals("integer")) {
            boolean isLong = ClassUtils.resolvePrimitiveIfNecessary(raw) == Long.class;
            schema.setFormat(isLong ? "int64" : "int32");
            if (input) {
                schema.setMinimum(isLong ? BigDecimal.ZERO : BigDecimal.ONE);
            }
        } else if (Collection.class.isAssignableFrom(raw)) {
            schema.setItems(of(type.getGeneric(0), input));
        } else if (raw == Map.class) {
            schema.setAdditionalProperties(of(type.getGeneric(1), input));
        }
        return schema;
    }

    /** A record has a schema for each direction: a call may leave out what a reply always has, and may add nothing. */
    private Schema<?> reference(Class<?> record, List<RecordComponent> fields, boolean input) {
        String name = ClassUtils.getShortName(record).replace(".", "") + (input ? "Request" : "");
        if (!named.containsKey(name)) {
            Schema<?> schema = new Schema<>(SpecVersion.V31);
            named.put(name, schema);
            schema.addType("object");
            if (input) {
                schema.setAdditionalProperties(false);
            }
            for (RecordComponent field : fields) {
                schema.addProperty(field.getName(), input ? ofInput(field) : ofOutput(field));
                if (input ? requiredOf(record).contains(field.getName()) : !isNullable(field)) {
                    schema.addRequiredItem(field.getName());
                }
            }
        }
        return new Schema<>(SpecVersion.V31).$ref(name);
    }

    private Schema<?> ofOutput(RecordComponent field) {
        Schema<?> schema = of(ResolvableType.forType(field.getGenericType()), false);
        if (field.getAccessor().isAnnotationPresent(JsonInclude.class) && isNullable(field)) {
            schema.addType("null");
        }
        return schema;
    }

    private static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}
