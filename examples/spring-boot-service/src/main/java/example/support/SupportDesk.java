package example.support;

import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.GetTimeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.queryhandling.QueryGateway;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Reaches the ledger through the service's own gateways. */
@RestController
class SupportDesk {
    private final CommandGateway commands;
    private final QueryGateway queries;

    SupportDesk(CommandGateway commands, QueryGateway queries) {
        this.commands = commands;
        this.queries = queries;
    }

    /** Registers the ticket, and remembers it as a note that derives from it. */
    @PostMapping("/customers/{customer}/tickets/{ticket}")
    void takeIn(@PathVariable String customer, @PathVariable String ticket, @RequestBody String text) {
        commands.sendAndWait(RegisterSource.of(ticket, text).via("email"));
        commands.sendAndWait(new Extract(customer, ticket, List.of(Write.note("The customer wrote: " + text))));
    }

    /** Returns the incident's id. */
    @PostMapping("/tickets/{ticket}/quarantine")
    String quarantine(@PathVariable String ticket) {
        Incident incident =
                commands.sendAndWait(new OpenIncident(Roots.of(Items.ofSources(ticket)), "Reported by support", false));
        return incident.id();
    }

    /** Replays the incident from the poison's arrival on, a sentence for each event. */
    @GetMapping("/incidents/{incident}/timeline")
    List<String> timeline(@PathVariable String incident) {
        List<String> lines = new ArrayList<>();
        String cursor = null;
        do {
            Timeline page = queries.query(GetTimeline.ofIncident(incident).page(100, cursor), Timeline.class)
                    .join();
            page.entries().forEach(entry -> lines.add(entry.type() + ": " + entry.sentence()));
            cursor = page.next();
        } while (cursor != null);
        return lines;
    }
}
