package io.memoryledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.routes.Endpoint;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class HttpAccessTest {
    static final List<Endpoint> ENDPOINTS = Endpoint.ALL;

    private static final Http ADMIN = TestServer.shared().newTenant();
    private static final Http OPERATOR = TestServer.shared().as("operator");

    @ParameterizedTest
    @FieldSource("ENDPOINTS")
    void theKeyIsCheckedFirstThenThePermissionAndOnlyThenTheBody(Endpoint endpoint) {
        Route route = endpoint.route();
        Permission[] others = Arrays.stream(Permission.values())
                .filter(permission -> !List.of(route.permissions()).contains(permission))
                .toArray(Permission[]::new);
        Http lacking = route.permissions().length == 0 && !route.operator() ? OPERATOR : ADMIN.newKey(null, others);
        long events = ADMIN.events();

        malformed(ADMIN.withKey(null), endpoint).refused(401, "unauthenticated");
        malformed(lacking, endpoint).refused(403, "forbidden");
        malformed(route.operator() ? ADMIN : OPERATOR, endpoint).refused(403, "forbidden", "operator");
        malformed(route.operator() ? OPERATOR : ADMIN, endpoint).refused(400, "invalid_request");
        assertThat(ADMIN.events()).isEqualTo(events);
    }

    private static Reply malformed(Http caller, Endpoint endpoint) {
        return caller.send(
                endpoint.method(), endpoint.path().replaceAll("\\{\\w+}", "x"), BodyPublishers.ofString("{"));
    }

    @Test
    void onlyTheWholeSecretInTheBearerHeaderIsAKey() {
        String id = ADMIN.key().substring(0, ADMIN.key().indexOf('.'));
        for (String wrong :
                List.of("", ".", id, id + ".", id + ".00", ADMIN.key() + "0", "operator", "x".repeat(5_000))) {
            Reply reply = ADMIN.withKey(wrong).get("/v1/caller").refused(401, "unauthenticated");
            assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
        }
        ADMIN.withKey(null).get("/v1/caller?access_token=" + ADMIN.key()).refused(401, "unauthenticated");
        ADMIN.send("GET", "/v1/caller", BodyPublishers.noBody(), "Authorization", "Basic " + ADMIN.key())
                .refused(401, "unauthenticated");
        Reply accepted =
                ADMIN.send("GET", "/v1/caller", BodyPublishers.noBody(), "Authorization", "bearer " + ADMIN.key());
        assertThat(accepted.expect(200).header("Set-Cookie")).isNull();
    }

    @Test
    void aWriteCannotNameItsOwnIdentityOrProvenance() {
        String session = ADMIN.session("ann");
        long events = ADMIN.events();
        for (String field : List.of(
                "tenant",
                "subject",
                "trust",
                "trusted",
                "approved",
                "writer",
                "id",
                "session",
                "scope",
                "status",
                "sources",
                "writtenAt")) {
            String write = Http.json("{'kind':'note','text':'x','%s':'forged'}", field);
            ADMIN.post(session + "/memories", write).refused(400, "invalid_request", field, "unknown");
            ADMIN.post(session + "/memories/batch", "{'memories':[%s]}", write)
                    .refused(400, "invalid_request", "memories[0]." + field);
        }
        assertThat(ADMIN.events()).isEqualTo(events);
    }

    @Test
    void whatBelongsToAnotherTenantLooksLikeWhatDoesNotExist() {
        Http other = TestServer.shared().newTenant();
        String theirSession = other.session("ann");
        String theirs = other.note(theirSession, "secret");
        String session = ADMIN.session("ann");

        for (String parent : List.of(theirs, "mem-none")) {
            ADMIN.post(session + "/memories", "{'kind':'note','text':'x','parents':['%s']}", parent)
                    .refused(422, "not_seen");
            ADMIN.get("/v1/memories/" + parent).refused(404, "not_found");
        }
        ADMIN.post(theirSession + "/recall", "{}").refused(404, "not_found");
        assertThat(ADMIN.post(session + "/recall", "{'query':'secret'}").memories("id"))
                .isEmpty();
    }

    @Test
    void aKeyReachesNeitherAnotherKeysSessionNorAnotherSubject() {
        Http pinned = ADMIN.newKey("ann", Permission.RECALL, Permission.INGEST);

        pinned.post(ADMIN.session("ann") + "/recall", "{}").refused(404, "not_found");
        pinned.post("/v1/sessions", "{'subject':'bob'}").refused(403, "forbidden");
        pinned.post("/v1/sources", "{'id':'a','text':'b','fields':{'payee':'x'}}")
                .refused(403, "forbidden", "vouch");
    }
}
