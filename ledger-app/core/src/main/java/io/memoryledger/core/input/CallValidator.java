package io.memoryledger.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.lang.UCharacter;
import io.memoryledger.api.BlankText;
import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Sized;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Checks a call against its own declaration. A component is required unless it is {@code @Nullable}; a text is
 * well-formed and not blank; and each stays within its {@link Sized} limit, or else that of an id or a list.
 */
public final class CallValidator {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999999Z");

    /** Arithmetic on a number such as 1e999999999 would take all the memory there is. */
    private static final int LARGEST_EXPONENT = 900;

    // What is stored must parse again. Jackson refuses a number of more than 1,000 digits, counting those of the
    // exponent that it writes, and a name of more than 50,000 bytes.
    private static final int MOST_DIGITS = 900;
    private static final int LONGEST_NAME_BYTES = 16 << 10;

    private record Field(
            RecordComponent component,
            boolean optional,
            boolean wholeBody,
            @Nullable Limit limit) {}

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .map(component -> {
                        Sized sized = component.getAnnotation(Sized.class);
                        return new Field(
                                component,
                                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                                component.isAnnotationPresent(Body.class),
                                sized == null ? null : sized.value());
                    })
                    .toList();
        }
    };

    private final Limits limits;

    private CallValidator(Limits limits) {
        this.limits = limits;
    }

    public static void check(Call<?> call, Limits limits) {
        new CallValidator(limits).checkRecord(call, "");
    }

    private void checkRecord(Object record, String prefix) {
        for (Field field : FIELDS.get(record.getClass())) {
            Object value = valueOf(field, record);
            if (value != null && field.wholeBody()) {
                checkRecord(value, prefix);
            } else if (value != null || !field.optional()) {
                checkValue(value, field.limit(), prefix + field.component().getName());
            }
        }
    }

    private void checkValue(@Nullable Object value, @Nullable Limit limit, String path) {
        if (value == null) {
            throw invalid(path + " is required");
        } else if (value instanceof String text) {
            checkText(text, limit, path);
        } else if (value instanceof List<?> list) {
            limits.check(requireNonNullElse(limit, Limit.LIST), list.size(), path);
            for (int i = 0; i < list.size(); i++) {
                checkValue(list.get(i), null, path + "[" + i + "]");
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((name, element) -> {
                checkValue(name, null, "a name in " + path);
                checkValue(element, null, path + "." + name);
            });
            checkJsonSize(map, limit, path);
        } else if (value instanceof JsonNode node) {
            checkJson(node, 1, path);
            checkJsonSize(node, limit, path);
        } else if (value instanceof Number number) {
            checkNumber(number, limit, path);
        } else if (value instanceof Instant time && (time.isBefore(EARLIEST) || time.isAfter(LATEST))) {
            throw invalid(path + " must be in the years 1 to 9999");
        } else if (value instanceof Record) {
            checkRecord(value, path + ".");
        }
    }

    private void checkText(String text, @Nullable Limit limit, String path) {
        checkEncodable(text, path);
        // An id that was stored with only invisible characters must stay within reach of an incident or an erasure.
        if (limit == null ? text.chars().allMatch(CallValidator::isSpace) : BlankText.is(text)) {
            throw invalid(path + " is blank");
        }
        if (limit == null) {
            limits.check(Limit.ID_CHARACTERS, text.codePointCount(0, text.length()), path);
        } else {
            limits.check(limit, text.getBytes(UTF_8).length, path);
        }
    }

    private static boolean isSpace(int character) {
        return Character.isWhitespace(character) || UCharacter.isUWhiteSpace(character);
    }

    /** A {@code Long} is a sequence, which starts at 0; an {@code Integer} is a count or a revision. */
    private void checkNumber(Number number, @Nullable Limit limit, String path) {
        int least = number instanceof Long ? 0 : 1;
        if (number.longValue() < least) {
            throw invalid(path + " must be at least " + least);
        }
        if (limit != null) {
            limits.check(limit, number.longValue(), path);
        }
    }

    private void checkJson(JsonNode node, int depth, String path) {
        if (node.isContainer()) {
            limits.check(Limit.JSON_DEPTH, depth, "the nesting of " + path);
            node.propertyNames().forEach(name -> checkName(name, path));
            node.forEach(child -> checkJson(child, depth + 1, path));
        } else if (node.isString()) {
            checkEncodable(node.stringValue(), path);
        } else if (node.isNumber() && !isOrdinary(node)) {
            throw invalid(path + " has a number that is not finite, has more than " + MOST_DIGITS
                    + " digits, or has an exponent past " + LARGEST_EXPONENT);
        }
    }

    private static void checkName(String name, String path) {
        checkEncodable(name, path);
        if (name.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            throw RefusalCode.TOO_LARGE.because(
                    "a name in " + path + " has more than " + LONGEST_NAME_BYTES + " bytes");
        }
    }

    private static boolean isOrdinary(JsonNode number) {
        if (!number.isBigDecimal() && !number.isBigInteger()) {
            return !number.isFloatingPointNumber() || Double.isFinite(number.doubleValue());
        }
        BigDecimal value = number.decimalValue();
        return value.precision() <= MOST_DIGITS && Math.abs((long) value.scale()) <= LARGEST_EXPONENT;
    }

    private void checkJsonSize(Object json, @Nullable Limit limit, String path) {
        if (limit != null) {
            limits.check(limit, Json.STRICT.writeValueAsBytes(json).length, path);
        }
    }

    private static void checkEncodable(String text, String path) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint == 0) {
                throw invalid(path + " has a NUL character");
            }
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw invalid(path + " has a lone surrogate (half of a character)");
            }
            i += Character.charCount(codePoint);
        }
    }

    private static @Nullable Object valueOf(Field field, Object record) {
        try {
            return field.component().getAccessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("calls are public records", e);
        }
    }

    private static LedgerException invalid(String detail) {
        return RefusalCode.INVALID_REQUEST.because(detail);
    }
}
