package io.memoryledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.routes.Endpoint;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest {
    private static final Http ANYONE = TestServer.shared().as("admin").withKey(null);
    private static final JsonNode API = ANYONE.get("/v3/api-docs").expect(200).json();

    @Test
    void everyEndpointIsDescribedWithItsRefusalsAndEveryReferenceResolves() {
        for (Endpoint endpoint : Endpoint.ALL) {
            JsonNode operation = API.get("paths")
                    .path(endpoint.path())
                    .path(endpoint.method().toLowerCase(Locale.ROOT));
            assertThat(operation.path("responses").propertyNames())
                    .as(endpoint.route().http())
                    .contains("200", "400", "401", "503");
            assertThat(operation.path("responses").has("201"))
                    .isEqualTo(endpoint.route().creates());
        }
        assertThat(API.at("/paths/~1v1~1backup/get/responses").propertyNames()).contains("200", "403");
        assertThat(API.findValuesAsString("$ref")).isNotEmpty().allMatch(target -> API.at(target.substring(1))
                .isObject());
        assertThat(API.at("/components/securitySchemes/key/scheme").asString()).isEqualTo("bearer");
    }

    @Test
    void aSchemaSaysWhatACallMustGiveAndWhatAReplyAlwaysHas() {
        assertThat(strings("RegisterSourceRequest/required")).containsExactlyInAnyOrder("id", "text");
        assertThat(strings("WriteRequest/required")).containsExactly("kind");
        assertThat(strings("WriteRequest/properties/kind/enum")).containsExactly("fact", "quote", "note", "procedure");
        assertThat(strings("Items/required")).containsExactlyInAnyOrder("memories", "sources");
        assertThat(strings("ListMemoriesMemoryPage/properties/next/type")).containsExactly("string", "null");
        JsonNode recall = API.at("/components/schemas/RecallRequest");
        assertThat(recall.get("properties").has("session")).isFalse();
        assertThat(recall.at("/properties/limit/maximum").asInt()).isEqualTo(200);
        assertThat(recall.at("/properties/limit/type").asString()).isEqualTo("integer");
        assertThat(recall.get("additionalProperties").booleanValue()).isFalse();
    }

    @Test
    void aClientThatSendsTheDefaultsGetsWhatItWouldByLeavingThemOut() {
        Http admin = TestServer.shared().newTenant();
        JsonNode initial = admin.get("/v1/policy").json();
        ObjectNode policy = Json.STRICT.createObjectNode();
        API.at("/components/schemas/PolicyRequest/properties").properties().stream()
                .filter(field -> field.getValue().has("default"))
                .forEach(field -> policy.set(field.getKey(), field.getValue().get("default")));

        assertThat(policy).isEqualTo(initial);
        assertThat(admin.put("/v1/policy", "%s", policy).expect(200).json()).isEqualTo(initial);
        assertThat(API.at("/components/schemas/PolicyActionRequest/properties/approval/default")
                        .asString())
                .isEqualTo("if_unverified");
        assertThat(API.at("/components/schemas/EraseRequest/properties/dryRun/default")
                        .isBoolean())
                .isTrue();
        assertThat(API.at("/components/schemas/RecallRequest/properties/limit/default")
                        .asInt())
                .isEqualTo(10);
        assertThat(API.at("/paths/~1v1~1memories/get/parameters").findValuesAsString("default"))
                .contains("100");
    }

    @Test
    void aPolicyWithNoKindsIsRefusedAndWritesGoOn() {
        Http admin = TestServer.shared().newTenant();

        admin.put("/v1/policy", "{'kinds':[]}").refused(400, "invalid_request", "kinds is empty");
        admin.put("/v1/policy", "{'capture':{'roles':[]}}").refused(400, "invalid_request", "roles is empty");

        admin.note(admin.session("ann"), "still stored");
        assertThat(API.at("/components/schemas/PolicyRequest/properties/kinds/minItems")
                        .asInt())
                .isOne();
    }

    @Test
    void swaggerUiComesFromTheJarAndNamesNoOutsideAddress() {
        assertThat(ANYONE.get("/swagger-ui.html").expect(302).header("Location"))
                .endsWith("/swagger-ui/index.html");
        assertThat(ANYONE.get("/swagger-ui/index.html").expect(200).header("Content-Security-Policy"))
                .contains("default-src 'self'");
        assertThat(ANYONE.get("/swagger-ui/swagger-initializer.js").expect(200).body())
                .doesNotContain("petstore");
        assertThat(ANYONE.get("/v3/api-docs/swagger-config").at("/validatorUrl"))
                .isEqualTo("none");
    }

    private static List<String> strings(String pointer) {
        return API.at("/components/schemas/" + pointer)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
