package io.memoryledger.web.request;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.node.ObjectNode;

/** Makes a call of its components, and words what does not fit. */
public final class CallBinder {
    private CallBinder() {}

    /** {@code wholeBody} says that the user wrote only the value of the one component, whose name a refusal then leaves out. */
    public static <C extends Call<?>> C bind(Class<C> type, ObjectNode components, boolean wholeBody) {
        try {
            return Json.STRICT.treeToValue(components, type);
        } catch (JacksonException e) {
            String field = fieldOf(e, wholeBody ? 1 : 0);
            boolean pastLimit = e instanceof InputCoercionException
                    && hasLimit(type, field)
                    && components.path(field).bigIntegerValue().signum() > 0;
            throw new LedgerException(
                    pastLimit ? RefusalCode.TOO_LARGE : RefusalCode.INVALID_REQUEST, describe(e, field), e);
        }
    }

    private static boolean hasLimit(Class<?> type, String field) {
        return Arrays.stream(type.getRecordComponents())
                .anyMatch(component -> component.getName().equals(field) && component.isAnnotationPresent(Sized.class));
    }

    public static String unknown(String field) {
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
            return "one of " + String.join(", ", JsonTypes.constantsOf(type));
        }
        if (type == Instant.class) {
            return "an ISO 8601 time with an offset, such as 2030-01-31T09:00:00Z";
        }
        return switch (JsonTypes.of(type)) {
            case "string" -> "a string";
            case "integer" -> "a whole number";
            case "number" -> "a number";
            case "boolean" -> "true or false";
            case "array" -> "a list";
            default -> "an object";
        };
    }
}
