package io.memoryledger.api.axon;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.memoryledger.api.Json;
import java.util.List;
import org.axonframework.eventhandling.ReplayToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.serialization.jackson3.Jackson3SerializerCustomizer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Lets Axon's {@code Jackson3Serializer} read a {@link ReplayToken}, with which every processor starts and is reset.
 * Left alone, Jackson 3 refuses the token because its reset context could name any class.
 */
public final class ReplayTokenSupport implements Jackson3SerializerCustomizer {
    private static final String CLASS = "@class";

    private final List<String> contextPackages;

    /** A reset context of a class in or below these packages is read as that class, and any other as plain JSON. */
    public ReplayTokenSupport(String... contextPackages) {
        this.contextPackages = List.of(contextPackages);
    }

    @Override
    @SuppressWarnings("unchecked") // A replay that is over is read as the token that it wraps.
    public void accept(JsonMapper.Builder mapper) {
        var type = (Class<TrackingToken>) (Class<?>) ReplayToken.class;
        mapper.addModule(new SimpleModule(getClass().getName()).addDeserializer(type, new TokenReader()));
    }

    private record StoredToken(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) TrackingToken tokenAtReset,

            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) @Nullable
            TrackingToken currentToken,

            @Nullable JsonNode context) {}

    private final class TokenReader extends ValueDeserializer<TrackingToken> {
        @Override
        public TrackingToken deserialize(JsonParser parser, DeserializationContext json) {
            StoredToken stored = json.readValue(parser, StoredToken.class);
            JsonNode context = Json.absentIfNull(stored.context());
            return ReplayToken.createReplayToken(
                    stored.tokenAtReset(), stored.currentToken(), context == null ? null : contextOf(context, json));
        }

        /** Jackson names an object's class in a field, and puts any other typed value in an array after its class. */
        private Object contextOf(JsonNode stored, DeserializationContext json) {
            String name = (stored.isArray() ? stored.path(0) : stored.path(CLASS)).asString("");
            JsonNode value =
                    stored.isObject() ? stored.asObject().without(CLASS) : stored.isArray() ? stored.path(1) : stored;
            try {
                boolean allowed = contextPackages.stream().anyMatch(each -> name.startsWith(each + "."));
                Class<?> type = allowed ? json.findClass(name) : Object.class;
                return json.readTreeAsValue(value, type);
            } catch (ClassNotFoundException e) {
                return json.reportInputMismatch(ReplayToken.class, "the reset context's class %s is gone", name);
            }
        }
    }
}
