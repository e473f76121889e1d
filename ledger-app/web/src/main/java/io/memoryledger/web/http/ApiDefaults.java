package io.memoryledger.web.http;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.query.Trace;
import io.memoryledger.core.input.Limits;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.trace.Traces;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The values that fields take when a call leaves them out. */
final class ApiDefaults {
    private ApiDefaults() {}

    /** What a record's constructor fills in. */
    static JsonNode filledIn(Class<?> record) {
        return Json.STRICT.valueToTree(Json.STRICT.readValue("{}", record));
    }

    /** As plain maps, lists and scalars, or null if no value stands for the field's absence. */
    static @Nullable Object of(RecordComponent field, Limits limits) {
        Class<?> record = field.getDeclaringRecord();
        Sized sized = field.getAnnotation(Sized.class);
        if (sized != null && sized.value() == Limit.PAGE) {
            return Math.min(
                    record == Trace.class ? Traces.DEFAULT_CANDIDATES : Page.DEFAULT_SIZE, limits.of(Limit.PAGE));
        }
        if (sized != null && sized.value() == Limit.RECALL) {
            return Math.min(Recall.DEFAULT_LIMIT, limits.of(Limit.RECALL));
        }
        JsonNode value = filledIn(record).get(field.getName());
        return value == null ? null : Json.STRICT.treeToValue(value, Object.class);
    }
}
