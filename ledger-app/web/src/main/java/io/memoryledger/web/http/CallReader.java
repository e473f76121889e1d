package io.memoryledger.web.http;

import io.memoryledger.api.Body;
import io.memoryledger.api.Call;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.web.request.CallBinder;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a call together from a request's path, query and body. */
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
                    throw RefusalCode.INVALID_REQUEST.because(CallBinder.unknown(name));
                }
                components.set(name, value);
            });
        }
        match.path().forEach(components::put);
        return CallBinder.bind(endpoint.type(), components, whole != null);
    }
}
