package io.memoryledger.core.restore;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.HoldEffect;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows which texts incidents quarantined in items that the backup lacks, so that their copies stay refused. */
final class LostTexts {
    private final Map<String, Map<String, Digest>> byIncident = new LinkedHashMap<>();

    void follow(IncidentEvent event, Map<String, Digest> quarantined) {
        Map<String, Digest> texts = byIncident.computeIfAbsent(event.incident(), id -> new LinkedHashMap<>());
        texts.putAll(quarantined);
        HoldEffect effect = HoldEffect.of(event);
        if (effect.status() != Status.QUARANTINED) {
            forget(texts, effect.items());
        }
        if (event instanceof IncidentEvent.TextsBarred barred) {
            barred.fingerprints().forEach(text -> texts.put(text.toString(), text));
        }
    }

    void bar(CommandContext context) {
        TenantState state = context.state();
        byIncident.forEach((id, texts) -> state.incident(id)
                .filter(incident -> incident.status() != IncidentStatus.WITHDRAWN)
                .ifPresent(incident -> {
                    List<Digest> lost = texts.entrySet().stream()
                            .filter(text -> !stillHeld(state, incident, text.getKey(), text.getValue()))
                            .map(Map.Entry::getValue)
                            .distinct()
                            .filter(text -> !incident.bars(text))
                            .toList();
                    if (!lost.isEmpty()) {
                        context.append(new IncidentEvent.TextsBarred(id, lost));
                    }
                }));
    }

    /** A quarantined copy does not stand in for the item itself, since a copy can be released. */
    private static boolean stillHeld(TenantState state, IncidentState incident, String name, Digest text) {
        return Safeguard.named(state, name)
                .filter(item -> text.equals(Safeguard.textsOf(item).get(name)))
                .filter(item -> incident.quarantined().contains(item.ordinal()))
                .isPresent();
    }

    private static void forget(Map<String, Digest> texts, ItemRefs items) {
        items.memories().forEach(texts::remove);
        items.sources().stream().map(Safeguard::nameOf).forEach(name -> {
            texts.remove(name);
            texts.remove(Safeguard.MARK + name);
        });
    }
}
