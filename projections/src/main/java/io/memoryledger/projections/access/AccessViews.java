package io.memoryledger.projections.access;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.ModelSetting;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.query.GetCaller.Identity;
import io.memoryledger.api.query.ListKeys.KeyList;
import io.memoryledger.api.query.ListKeys.KeySummary;
import io.memoryledger.api.query.ListSuspensions.InForce;
import io.memoryledger.api.query.ListSuspensions.SuspensionList;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.StoredModel;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.ReasonTexts;
import io.memoryledger.projections.reading.ReplyFromEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shows keys, the policy and suspensions. Names and reasons are the operators' own words, so no read is recorded. */
public final class AccessViews {
    private AccessViews() {}

    public static Answer<Identity> caller(TenantData tenant, String keyId) {
        return Answer.withoutText(tenant.read(view -> {
            Key key = Lookup.key(view.state(), keyId);
            return new Identity(view.state().tenant(), key.id(), key.permissions(), key.subject());
        }));
    }

    public static Answer<Policy> policy(TenantData tenant) {
        return Answer.withoutText(tenant.read(view -> view.state().policy()));
    }

    public static Answer<ModelSetting> model(TenantData tenant) {
        return Answer.withoutText(tenant.read(
                view -> view.state().model().map(StoredModel::setting).orElse(ModelSetting.NONE)));
    }

    public static Answer<KeyList> keys(TenantData tenant) {
        return Answer.withoutText(
                new KeyList(summaries(tenant, tenant.read(view -> view.state().keys()))));
    }

    public static List<KeySummary> summaries(TenantData tenant, List<Key> keys) {
        Instant now = tenant.read(LedgerView::now);
        Map<String, Instant> uses = tenant.keyUses();
        EventsAt events = EventsAt.of(
                tenant,
                keys.stream()
                        .flatMap(key -> Stream.concat(Stream.of(key.sequence()), Stream.ofNullable(key.rotation()))));
        return keys.stream()
                .map(key -> new KeySummary(
                        key.id(),
                        ReasonTexts.beside(tenant, key.sequence()),
                        key.permissions(),
                        key.subject(),
                        events.timeOf(key.sequence()),
                        key.revoked(),
                        key.expiresAt(),
                        key.expired(now),
                        key.rotation() == null ? null : events.timeOf(key.rotation()),
                        uses.get(key.id())))
                .toList();
    }

    public static Answer<SuspensionList> suspensions(TenantData tenant) {
        List<ReplyFromEvent<InForce>> inForce = tenant.read(view -> Stream.of(Suspendable.values())
                .flatMap(target -> view.state().suspended(target).values().stream())
                .sorted()
                .map(sequence -> new ReplyFromEvent<>(sequence, recorded -> inForce(tenant, recorded)))
                .toList());
        return Answer.withoutText(new SuspensionList(ReplyFromEvent.resolve(tenant, inForce)));
    }

    private static InForce inForce(TenantData tenant, RecordedEvent recorded) {
        AccessEvent.Suspended event = (AccessEvent.Suspended) recorded.event();
        return new InForce(
                event.target(),
                event.name(),
                recorded.at(),
                recorded.actor(),
                ReasonTexts.beside(tenant, recorded.sequence()));
    }
}
