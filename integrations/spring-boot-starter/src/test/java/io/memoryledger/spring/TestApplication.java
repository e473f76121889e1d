package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** A service with nothing but Spring Boot's and Axon's defaults. */
@EnableAutoConfiguration
final class TestApplication {
    static final String NO_JPA =
            "spring.autoconfigure.exclude=org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration";
    static final String NO_DATABASE =
            NO_JPA + ",org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration";

    /** A later setting replaces an earlier one of its name. */
    static ConfigurableApplicationContext start(List<Object> beans, String... settings) {
        // The build gives ledger.data another meaning: the folder of the public test data.
        Map<String, String> all = new HashMap<>(Map.of(
                "ledger.data",
                "",
                "logging.level.root",
                "warn",
                "spring.main.banner-mode",
                "off",
                "spring.data.jpa.repositories.enabled",
                "false"));
        for (String setting : settings) {
            all.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return new SpringApplicationBuilder(TestApplication.class)
                .web(WebApplicationType.NONE)
                .initializers((GenericApplicationContext context) -> beans.forEach(bean -> register(context, bean)))
                .run(all.entrySet().stream()
                        .map(each -> "--" + each.getKey() + "=" + each.getValue())
                        .toArray(String[]::new));
    }

    /** Quarantines a new source, and returns the id of the note that came from it. */
    static String poison(Ledger ledger, String source) {
        ledger.call(RegisterSource.of(source, "Text of " + source));
        String note = ledger.call(new Extract("ana", source, List.of(Write.note("Note of " + source))))
                .memories()
                .get(0)
                .id();
        ledger.call(new OpenIncident(Roots.of(Items.ofSources(source)), "Poison", false));
        return note;
    }

    @SuppressWarnings("unchecked")
    private static <T> void register(GenericApplicationContext context, T bean) {
        context.registerBean((Class<T>) bean.getClass(), () -> bean, definition -> definition.setPrimary(true));
    }
}
