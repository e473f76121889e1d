package io.memoryledger.server.cli;

import io.memoryledger.api.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says which value of a user's document does not fit, and what belongs there. Jackson would name Java's classes. */
public final class MappingErrors {
    private MappingErrors() {}

    public static String describe(JacksonException failure) {
        String field = failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return field + " is not a known field; these are: " + unknown.getKnownPropertyIds();
        } else if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return field + " must be " + expected(mismatch.getTargetType());
        }
        return field + (failure instanceof InputCoercionException ? " is out of range" : ": " + Json.causeOf(failure));
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + String.join(", ", Arguments.choices(type));
        } else if (type == Instant.class) {
            return "a time with an offset, such as 2026-03-01T09:00:00Z";
        } else if (type == String.class) {
            return "a string";
        } else if (type == boolean.class || type == Boolean.class) {
            return "true or false";
        } else if (Arguments.isWholeNumber(type)) {
            return "a whole number";
        }
        return Collection.class.isAssignableFrom(type) ? "a list" : "an object";
    }
}
