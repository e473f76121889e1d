package io.memoryledger.web.console;

import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.RotateKey;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.query.ListKeys;
import io.memoryledger.projections.reading.Page;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Keys. A new secret is shown in the reply to its form, which has no address, so that nothing can show it again. */
@Controller
class KeyPages {
    private static final String PATH = "/console/keys";

    @GetMapping(PATH)
    ModelAndView list(ConsoleRequest visit) {
        List<ListKeys.KeySummary> keys = visit.show(new ListKeys()).keys().stream()
                .sorted(Comparator.comparing(ListKeys.KeySummary::revoked))
                .toList();
        return visit.page("keys")
                .addObject("page", Page.slice(keys, visit.rows(), visit.form.optional("cursor")))
                .addObject("permissions", Permission.values());
    }

    @GetMapping(PATH + "/{id}")
    ModelAndView key(ConsoleRequest visit, @PathVariable("id") String id) {
        return visit.page("key")
                .addObject(
                        "key",
                        visit.show(new ListKeys()).keys().stream()
                                .filter(key -> key.id().equals(id))
                                .findFirst()
                                .orElseThrow(() -> RefusalCode.NOT_FOUND.because("there is no such key")));
    }

    @PostMapping(PATH)
    ModelAndView create(ConsoleRequest visit) {
        Form form = visit.form;
        List<Permission> permissions = Stream.of(Permission.values())
                .filter(each -> form.all("permissions").contains(each.wire()))
                .toList();
        return secret(
                visit,
                visit.call(new CreateKey(
                        form.requiredName("name"), permissions, form.name("subject"), form.from("expires"))));
    }

    @PostMapping(PATH + "/{id}/rotation")
    ModelAndView rotate(ConsoleRequest visit, @PathVariable("id") String id) {
        Integer grace = visit.form.number("grace");
        return secret(
                visit,
                visit.call(new RotateKey(id, visit.form.from("expires"), Objects.equals(grace, 0) ? null : grace)));
    }

    @PostMapping(PATH + "/{id}/revocation")
    ModelAndView revoke(ConsoleRequest visit, @PathVariable("id") String id) {
        visit.call(new RevokeKey(id));
        return visit.done(FormNotice.REVOKED, PATH);
    }

    private static ModelAndView secret(ConsoleRequest visit, IssuedKey issued) {
        return visit.page("secret").addObject("issued", issued);
    }
}
