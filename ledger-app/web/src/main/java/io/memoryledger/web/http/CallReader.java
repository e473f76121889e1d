package io.memoryledger.web.http;

import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Sized;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.web.request.Problem;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/** Puts a call together from a request's path, query and body, and words what does not fit. */
final class CallReader {

    /** For each call that has one, the component that is its whole body. */
    private static final Map<Class<?>, String> WHOLE_BODY = Endpoint.ALL.stream()
            .flatMap(endpoint -> Arrays.stream(endpoint.type().getRecordComponents()))
            .filter(component -> component.isAnnotationPresent(Body.class))
            .collect(Collectors.toMap(RecordComponent::getDeclaringRecord, RecordComponent::getName));

    private CallReader() {}

    static Call<?> read(Routes.Match match, @Nullable String query, JsonNode body) {
        Endpoint endpoint = match.endpoint();
        String whole = WHOLE_BODY.get(endpoint.type());
        ObjectNode components = QueryParameters.read(endpoint, query);
        if (body.isMissingNode() ? whole != null : !body.isObject()) {
            throw RefusalCode.INVALID_REQUEST.because("the body must be a JSON object");
        }
        if (whole != null) {
            components.set(whole, body);
        } else {
            body.forEachEntry((name, value) -> {
                if (!endpoint.hasBody() || match.path().containsKey(name)) {
                    throw RefusalCode.INVALID_REQUEST.because(unknown(name));
                }
                components.set(name, value);
            });
        }
        match.path().forEach(components::put);
        try {
            return Json.STRICT.treeToValue(components, endpoint.type());
        } catch (JacksonException e) {
            String field = fieldOf(e, whole == null ? 0 : 1);
            boolean pastLimit = e instanceof InputCoercionException
                    && hasLimit(endpoint, field)
                    && components.path(field).bigIntegerValue().signum() > 0;
            throw new LedgerException(
                    pastLimit ? RefusalCode.TOO_LARGE : RefusalCode.INVALID_REQUEST, describe(e, field), e);
        }
    }

    private static boolean hasLimit(Endpoint endpoint, String field) {
        return Arrays.stream(endpoint.type().getRecordComponents())
                .anyMatch(component -> component.getName().equals(field) && component.isAnnotationPresent(Sized.class));
    }

    private static String unknown(String field) {
        return Problem.quoted(field) + " is an unknown field";
    }

    private static String describe(JacksonException failure, String field) {
        if (failure instanceof UnrecognizedPropertyException) {
            return unknown(field);
        }
        if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return Problem.quoted(field) + " must be " + expected(mismatch.getTargetType());
        }
        return Problem.quoted(field)
                + (failure instanceof InputCoercionException ? " is out of range" : " has a value of the wrong form");
    }

    private static String fieldOf(JacksonException failure, int skipped) {
        String path = failure.getPath().stream()
                .skip(skipped)
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining());
        return path.isEmpty() ? "body" : path.substring(1);
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + String.join(", ", ApiSchemas.constantsOf(type));
        }
        if (type == Instant.class) {
            return "an ISO 8601 time with an offset, such as 2030-01-31T09:00:00Z";
        }
        return switch (ApiSchemas.jsonTypeOf(type)) {
            case "string" -> "a string";
            case "integer" -> "a whole number";
            case "number" -> "a number";
            case "boolean" -> "true or false";
            case "array" -> "a list";
            default -> "an object";
        };
    }
}
