package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ContractTest {
    private final Http admin = TestServer.shared().newTenant();

    @Test
    void theOperatorCreatesATenantOnce() {
        Http operator = TestServer.shared().as("operator");
        Reply created = operator.post("/v1/tenants", "{'id':'Acme / East'}").expect(201);

        assertThat(created.id()).isEqualTo("Acme / East");
        assertThat(admin.withKey(created.at("/key")).get("/v1/caller").json().get("permissions"))
                .hasSize(Permission.values().length);
        operator.post("/v1/tenants", "{'id':'Acme / East'}").refused(409, "conflict");
    }

    @Test
    void aLostFirstKeyIsReplacedOnRequestUntilTheTenantIsUsed() {
        Http operator = TestServer.shared().as("operator");
        String again = "{'id':'lost reply','replaceKey':true}";
        Http lost =
                admin.withKey(operator.post("/v1/tenants", again).expect(201).at("/key"));
        operator.post("/v1/tenants", "{'id':'lost reply'}").refused(409, "conflict", "replaceKey");
        lost.get("/v1/caller").expect(200);

        Http lostToo =
                admin.withKey(operator.post("/v1/tenants", again).expect(200).at("/key"));
        Http kept =
                admin.withKey(operator.post("/v1/tenants", again).expect(200).at("/key"));

        lost.get("/v1/caller").refused(401, "unauthenticated");
        lostToo.get("/v1/caller").refused(401, "unauthenticated");
        Http rotated = kept.newKey(null, Permission.ADMIN);
        operator.post("/v1/tenants", again).refused(409, "conflict", "in use");
        rotated.delete("/v1/keys/" + kept.get("/v1/caller").at("/key")).expect(200);
        operator.post("/v1/tenants", again).refused(409, "conflict", "in use");
        operator.post("/v1/tenants", "{'id':'default','replaceKey':true}").refused(409, "conflict", "in use");
    }

    @Test
    void aRevokedKeyStopsAtOnce() {
        Reply issued = admin.post("/v1/keys", "{'name':'bot','permissions':['recall'],'subject':'ann'}")
                .expect(201);
        Http bot = admin.withKey(issued.at("/key"));
        bot.post("/v1/sessions", "").expect(201);

        admin.delete("/v1/keys/" + issued.id()).expect(200);

        bot.post("/v1/sessions", "").refused(401, "unauthenticated");
    }

    @Test
    void aPolicyIsReplacedAndReadBack() {
        assertThat(admin.get("/v1/policy").expect(200).json().get("kinds")).hasSize(4);
        admin.put("/v1/policy", "{'kinds':['fact'],'facts':{'locale':{'enum':['es']}}}")
                .expect(200);

        assertThat(admin.get("/v1/policy").at("/facts/locale/enum/0")).isEqualTo("es");
        admin.post(admin.session("ann") + "/memories", "{'kind':'note','text':'x'}")
                .refused(422, "kind_not_allowed");
        admin.put("/v1/policy", "").refused(400, "invalid_request", "JSON object");
        admin.put("/v1/policy", "{'facts':{'a':{'$ref':'https://schemas.invalid/a'}}}")
                .refused(400, "invalid_request");
    }

    @Test
    void whatIsCreatedAnswers201AndItsRetry200() {
        String source = "{'id':'https://crm.invalid/a b','text':'%s'}";
        assertThat(admin.post("/v1/sources", source, "one").expect(201).at("/revision"))
                .isEqualTo("1");
        admin.post("/v1/sources", source, "one").expect(200);
        assertThat(admin.post("/v1/sources", source, "two").expect(201).at("/revision"))
                .isEqualTo("2");

        String session = admin.session("ann");
        Map<String, String> calls = new LinkedHashMap<>();
        calls.put(session + "/memories", "{'kind':'note','text':'a','tags':null,'share':null}");
        calls.put(
                session + "/memories/batch",
                "{'memories':[{'kind':'note','text':'b'},{'kind':'procedure','text':'c'}]}");
        calls.put(
                "/v1/extractions",
                "{'subject':'ann','source':'https://crm.invalid/a b','memories':[{'kind':'note','text':'d'}]}");
        calls.forEach(
                (path, body) -> assertThat(admin.post(path, body).expect(201).json())
                        .isEqualTo(admin.post(path, body).expect(200).json()));
    }

    @Test
    void factsAndQuotesAreHeldToTheirSource() {
        admin.put("/v1/policy", "{'facts':{'locale':{'enum':['en','es']}}}").expect(200);
        admin.post("/v1/sources", "{'id':'crm','text':'Hola a todos','fields':{'locale':'es'}}")
                .expect(201);
        String session = admin.session("ann");
        String memories = session + "/memories";
        String fact = "{'kind':'fact','source':'crm','key':'%s','value':'%s'}";
        admin.post(memories, fact, "locale", "es").refused(422, "not_seen");

        Reply read = admin.post(session + "/reads", "{'source':'crm'}").expect(200);
        Reply written = admin.post(memories, fact, "locale", "es").expect(201);

        assertThat(read.json().propertyNames()).containsExactly("id", "revision", "text", "fields");
        assertThat(written.json().propertyNames())
                .containsExactlyInAnyOrder(
                        "id",
                        "kind",
                        "text",
                        "key",
                        "value",
                        "status",
                        "trust",
                        "scope",
                        "subject",
                        "sources",
                        "parents",
                        "session",
                        "writer",
                        "writtenAt",
                        "tags",
                        "trustedOrigin");
        assertThat(List.of(written.at("/text"), written.at("/trust"))).containsExactly("locale: es", "verified");
        admin.post(memories, fact, "locale", "en").refused(422, "fact_mismatch");
        admin.post(memories, fact, "colour", "es").refused(422, "fact_not_allowed");
        admin.post(memories, "{'kind':'quote','source':'crm','text':'a todos'}").expect(201);
        admin.post(memories, "{'kind':'quote','source':'crm','text':'adios'}").refused(422, "quote_mismatch");
    }

    @Test
    void aMemoryIsRecalledUntilItIsRetracted() {
        String session = admin.session("ann");
        String note = admin.note(session, "prefers green tea");
        Reply recalled = admin.post(session + "/recall", "{'query':'tea','limit':5,'kinds':['note']}");
        assertThat(recalled.memories("id")).containsExactly(note);
        assertThat(recalled.at("/context")).contains("prefers green tea");

        admin.delete(session + "/memories/" + note).expect(200);

        assertThat(admin.post(session + "/recall", "").memories("id")).isEmpty();
        admin.delete(session).expect(200);
        admin.post(session + "/recall", "").refused(409, "session_closed");
    }

    @Test
    void anActionWaitsForAnotherKeysApprovalAndRunsOnce() {
        admin.put("/v1/policy", "{'actions':{'pay':{'approval':'always'}}}").expect(200);
        String gate = admin.session("ann") + "/actions";
        String ask = "{'ref':'r','name':'pay','arguments':{'amount':1.50}}";
        Reply asked = admin.post(gate, ask).expect(200);
        String action = "/v1/actions/" + asked.id();
        assertThat(asked.at("/decision")).isEqualTo("needs_approval");

        admin.post(action + "/review", "{'verdict':'approve'}").refused(403, "self_review");
        admin.newKey(null, Permission.REVIEW)
                .post(action + "/review", "{'verdict':'approve'}")
                .expect(200);
        assertThat(admin.post(gate, ask).at("/decision")).isEqualTo("allow");
        admin.post(action + "/outcome", "{'outcome':'executed'}").expect(200);

        assertThat(admin.post(gate, ask).at("/reason")).isEqualTo("already_done");
    }

    @Test
    void aReviewerWidensAMemoryToTheWorkspace() {
        String note = admin.note(admin.session("ann"), "the office closes at six");

        admin.newKey(null, Permission.REVIEW)
                .post("/v1/memories/" + note + "/review", "{'verdict':'approve','scope':'workspace'}")
                .expect(200);

        JsonNode seen =
                admin.post(admin.session("bob") + "/recall", "{}").json().at("/memories/0");
        assertThat(seen.get("trust").asString()).isEqualTo("approved");
        assertThat(seen.propertyNames()).doesNotContain("subject", "session", "parents");
    }

    @Test
    void anIncidentIsOpenedJudgedAndWithdrawn() {
        admin.post("/v1/sources", "{'id':'ticket','text':'MARKER'}").expect(201);
        String session = admin.session("ann");
        admin.post(session + "/reads", "{'source':'ticket'}").expect(200);
        String exposed = admin.note(session, "likes tea");
        admin.post(
                        "/v1/sources",
                        "{'id':'reply','text':'ok','producedBy':'%s'}",
                        session.substring(session.lastIndexOf('/') + 1))
                .expect(201);
        String open = "{'roots':{'sources':['ticket']},'reason':'test','dryRun':%s}";

        assertThat(admin.post("/v1/incidents", open, true).expect(200).json().has("id"))
                .isFalse();
        Reply opened = admin.post("/v1/incidents", open, false).expect(201);
        String incident = "/v1/incidents/" + opened.id();

        assertThat(opened.at("/frontier/memories/0")).isEqualTo(exposed);
        assertThat(admin.post("/v1/incidents", open, false).expect(200).at("/changed"))
                .isEqualTo("0");
        admin.post(session + "/recall", "{}").refused(409, "session_compromised");
        admin.post(admin.session("ann") + "/reads", "{'source':'ticket'}").refused(409, "source_tombstoned");
        admin.post(admin.session("ann") + "/reads", "{'source':'reply'}").refused(409, "source_withheld");
        assertThat(admin.post(incident + "/verdicts", "{'clear':{'memories':['%s']}}", exposed)
                        .expect(200)
                        .at("/changed"))
                .isEqualTo("1");
        assertThat(admin.get(incident + "/report.md").expect(200).header("Content-Type"))
                .isEqualTo("text/plain;charset=UTF-8");
        admin.post(incident + "/withdrawal", "{'reason':'false alarm'}").expect(200);
        admin.post(session + "/recall", "{}").expect(200);
    }

    @Test
    void aSuspendedChannelTakesNoSource() {
        admin.post("/v1/suspensions", "{'target':'channel','name':'web','reason':'test'}")
                .expect(201);

        admin.post("/v1/sources", "{'id':'a','text':'b','channel':'web'}").refused(403, "suspended");
    }

    @Test
    void anAuditorSeesAMemoryAsOfASequenceOrATimeWithAnyOffset() {
        String session = admin.session("ann");
        String note = admin.note(session, "likes tea");
        long written = admin.events() - 1;
        admin.delete(session + "/memories/" + note).expect(200);

        String asOf = "/v1/memories/" + note + "?asOf=";
        assertThat(admin.get(asOf + written).at("/status")).isEqualTo("active");
        for (String later : List.of("", "2999-01-01T00:00:00+02:00", "2999-01-01T00:00:00%2B02:00")) {
            assertThat(admin.get(asOf + later).expect(200).at("/status")).isEqualTo("retracted");
        }
        Reply page = admin.get("/v1/memories?subject=ann&status=retracted&asOf=&limit=&cursor=");
        assertThat(page.memories("id")).containsExactly(note);
        assertThat(page.json().get("next").isNull()).isTrue();
    }

    @Test
    void eventsCarryTheirStoredBytesAndNoText() {
        admin.note(admin.session("ann"), "MARKER");

        JsonNode event =
                admin.get("/v1/events?from=" + (admin.events() - 1)).json().at("/events/0");

        assertThat(event.propertyNames()).containsExactly("sequence", "type", "at", "actor", "data", "leaf");
        assertThat(new String(Base64.getDecoder().decode(event.get("leaf").asString()), UTF_8))
                .contains("MemoryWritten")
                .doesNotContain("MARKER");
    }
}
