package io.memoryledger.web.console;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.api.query.SuggestPolicy;
import io.memoryledger.web.request.CallBinder;
import java.util.HexFormat;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** The policy. A preset or a suggestion only fills the editor, so that it can be read before it is saved. */
@Controller
class PolicyPages {
    private static final String PATH = "/console/policy";

    @GetMapping(PATH)
    ModelAndView show(ConsoleRequest visit) {
        Policy inForce = visit.show(new GetPolicy());
        InitPolicy.Preset preset = visit.form.choice("preset", InitPolicy.Preset.class);
        Policy shown = inForce;
        if (preset != null) {
            shown = visit.call(new InitPolicy(preset, true, true));
        } else if (visit.form.optional("suggested") != null) {
            shown = visit.call(new SuggestPolicy());
        }
        return visit.page("policy")
                .addObject("policy", shown)
                .addObject("draft", !shown.equals(inForce))
                .addObject("replaces", digestOf(inForce))
                .addObject("json", Json.STRICT.writerWithDefaultPrettyPrinter().writeValueAsString(shown))
                .addObject("presets", InitPolicy.Preset.values());
    }

    @PostMapping(PATH)
    ModelAndView save(ConsoleRequest visit) {
        if (!digestOf(visit.call(new GetPolicy())).equals(visit.form.required("replaces"))) {
            throw RefusalCode.CONFLICT.because(
                    "someone has changed the policy since this page was loaded; copy your text, and load it again");
        }
        JsonNode policy = visit.json("policy");
        if (!policy.isObject()) {
            throw RefusalCode.INVALID_REQUEST.because("the policy must be a JSON object");
        }
        visit.call(
                CallBinder.bind(SetPolicy.class, Json.STRICT.createObjectNode().set("policy", policy), true));
        return visit.done(FormNotice.POLICY_SET, PATH);
    }

    private static String digestOf(Policy policy) {
        return HexFormat.of().formatHex(Sha256.newDigest().digest(Json.STRICT.writeValueAsBytes(policy)));
    }
}
