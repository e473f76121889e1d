package io.memoryledger.engine.node;

import static io.memoryledger.api.RefusalCode.CONFLICT;
import static io.memoryledger.api.RefusalCode.INVALID_REQUEST;
import static io.memoryledger.api.RefusalCode.SUSPENDED;
import static io.memoryledger.api.RefusalCode.UNAUTHENTICATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.RotateKey;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.ListKeys;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import io.memoryledger.fixtures.MovableClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyLifetimeTest {
    private static final List<Permission> AGENT = List.of(Permission.INGEST, Permission.CAPTURE, Permission.RECALL);

    private final MovableClock clock = new MovableClock();

    @TempDir
    Path folder;

    private static ListKeys.KeySummary listed(Ledger admin, IssuedKey key) {
        return admin.call(new ListKeys()).keys().stream()
                .filter(each -> each.id().equals(key.id()))
                .findFirst()
                .orElseThrow();
    }

    private static List<IssuedKey> working(TestInstallation ledger, IssuedKey... keys) {
        return Stream.of(keys)
                .filter(key -> ledger.as(key.key()).refusal(new GetCaller()) != UNAUTHENTICATED)
                .toList();
    }

    private Instant in(int minutes) {
        return clock.instant().plus(Duration.ofMinutes(minutes));
    }

    @OnEachDatabase
    void aRotatedKeyKeepsItsConversationsSessionsAndSuspension(TestDatabase database) throws IOException {
        try (TestInstallation ledger = new TestInstallation(folder, database).withClock(clock)) {
            TestTenant admin = ledger.admin();
            IssuedKey first = admin.call(new CreateKey("app", AGENT, null));
            AddMessages turn = AddMessages.of("ana", "chat", Message.user("I moved to Porto."));
            ledger.as(first.key()).call(turn);
            String session = ledger.as(first.key()).session();

            IssuedKey second = admin.call(new RotateKey(first.id()));

            assertThat(working(ledger, first, second)).containsExactly(second);
            assertThat(ledger.as(second.key()).call(turn).memories()).isEmpty();
            ledger.as(second.key()).write(session, Write.note("Keeps bees"));

            admin.call(new Suspend(Suspendable.WRITER, first.id(), "A drill"));
            IssuedKey third = admin.call(new RotateKey(first.id(), null, 10));
            assertThat(ledger.as(third.key()).refusal(new WriteMemory(session, Write.note("More"))))
                    .isEqualTo(SUSPENDED);

            // As after a lost reply: the secret that is still in use keeps its grace, and gets no more.
            IssuedKey fourth = admin.call(new RotateKey(first.id(), null, 20));
            assertThat(working(ledger, first, second, third, fourth)).containsExactly(second, third, fourth);
            clock.advance(Duration.ofMinutes(10));
            assertThat(working(ledger, second, third, fourth)).containsExactly(third, fourth);
            IssuedKey fifth = admin.call(new RotateKey(first.id()));
            assertThat(working(ledger, third, fourth, fifth)).containsExactly(fifth);
            assertThat(listed(admin, first).rotatedAt()).isEqualTo(clock.instant());

            IssuedKey sixth = admin.call(new RotateKey(first.id(), null, 10));
            admin.call(new RevokeKey(first.id()));
            assertThat(working(ledger, fifth, sixth)).isEmpty();
            assertThat(admin.refusal(new RotateKey(first.id()))).isEqualTo(CONFLICT);
            assertThat(ledger.differences()).isEmpty();
        }
    }

    @Test
    void aGracePeriodNeverOutlastsTheOldExpiry() {
        try (TestInstallation ledger = new TestInstallation(folder).withClock(clock)) {
            TestTenant admin = ledger.admin();
            IssuedKey expired = admin.call(new CreateKey("expired", AGENT, null, in(1)));
            IssuedKey expiring = admin.call(new CreateKey("expiring", AGENT, null, in(5)));
            clock.advance(Duration.ofMinutes(2));

            IssuedKey first = admin.call(new RotateKey(expired.id(), in(60), 30));
            IssuedKey second = admin.call(new RotateKey(expiring.id(), in(60), 30));

            assertThat(working(ledger, expired, expiring, first, second)).containsExactly(expiring, first, second);
            clock.advance(Duration.ofMinutes(3));
            assertThat(working(ledger, expired, expiring, first, second)).containsExactly(first, second);
        }
    }

    @Test
    void aKeyStopsAtItsExpiryAndShowsItsLastUseAfterARestart() {
        try (TestInstallation ledger = new TestInstallation(folder).withClock(clock)) {
            TestTenant admin = ledger.admin();
            assertThat(admin.refusal(new CreateKey("late", AGENT, null, in(0)))).isEqualTo(INVALID_REQUEST);
            IssuedKey key = admin.call(new CreateKey("app", AGENT, null, in(10)));
            assertThat(listed(admin, key).lastUsedAt()).isNull();

            clock.advance(Duration.ofMinutes(9));
            Instant used = clock.instant();
            ledger.as(key.key()).session();
            assertThat(listed(admin, key).lastUsedAt()).isEqualTo(used);
            assertThat(listed(admin, key).expired()).isFalse();
            clock.advance(Duration.ofMinutes(1));
            assertThatThrownBy(ledger.as(key.key())::session).hasMessageContaining("expired at " + clock.instant());

            ledger.close();
            assertThat(listed(admin, key).lastUsedAt()).isEqualTo(used);
            assertThat(listed(admin, key).expired()).isTrue();
            assertThat(admin.refusal(new RotateKey(key.id()))).isEqualTo(INVALID_REQUEST);
            IssuedKey renewed = admin.call(new RotateKey(key.id(), in(5), null));
            assertThat(working(ledger, key, renewed)).containsExactly(renewed);

            String self = admin.call(new GetCaller()).key();
            admin.call(new CreateKey("temporary", List.of(Permission.ADMIN), null, in(60)));
            assertThat(List.of(new RevokeKey(self), new RotateKey(self), new RotateKey(self, in(60), 5)))
                    .as("what could lock the tenant out")
                    .allMatch(call -> admin.refusal(call) == CONFLICT);
            assertThat(admin.refusal(new RotateKey(self, null, 5))).isNull();
        }
    }

    @Test
    void aRestoreBringsBackNoSecretThatWasReplaced() throws IOException {
        try (TestInstallation ledger = new TestInstallation(folder).withClock(clock)) {
            TestTenant admin = ledger.admin();
            IssuedKey early = admin.call(new CreateKey("rotated before the backup", AGENT, null));
            IssuedKey late = admin.call(new CreateKey("rotated after it", AGENT, null));
            IssuedKey kept = admin.call(new RotateKey(early.id()));
            Path backup = ledger.backup();
            IssuedKey lost = admin.call(new RotateKey(late.id()));

            assertThat(ledger.restore(backup, TestDatabase.H2).get("default").lostKeys())
                    .containsExactly(late.id());

            assertThat(working(ledger, early, kept, late, lost)).containsExactly(kept);
            assertThat(ledger.differences()).isEmpty();
        }
    }

    @Test
    void anotherNodeFollowsARotationAtOnce() {
        NodeSettings settings =
                TestDatabase.POSTGRESQL.settings(folder.resolve("a")).withClock(clock);
        try (TestNode here = new TestNode(settings);
                TestNode there = new TestNode(
                        TestDatabase.besides(settings, folder.resolve("b")).withClock(clock))) {
            IssuedKey first = here.admin().call(new CreateKey("app", AGENT, null, in(10)));
            there.as(first.key()).call(new GetCaller());

            IssuedKey second = here.admin().call(new RotateKey(first.id(), in(60), null));

            assertThat(Notes.refusalOf(() -> there.as(first.key()).call(new GetCaller())))
                    .isEqualTo(UNAUTHENTICATED);
            clock.advance(Duration.ofMinutes(30));
            new Notes(there.as(second.key())).write("Past the first expiry");
            there.restart();
            assertThat(listed(here.admin(), first).lastUsedAt()).isEqualTo(clock.instant());
        }
    }
}
