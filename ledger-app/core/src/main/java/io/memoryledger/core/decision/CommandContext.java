package io.memoryledger.core.decision;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.proof.Commitments;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one command is decided with. A rule reads the state through it and drafts events; it changes nothing. */
public final class CommandContext implements TenantReader {
    private static final int ID_BYTES = 10;

    private final TenantState state;
    private final Environment environment;
    private final Submission<?> submission;
    private final Instant now;
    private final List<Draft> drafts = new ArrayList<>();

    /** An event that a rule wants appended, with its content if it has any. */
    public record Draft(Event event, @Nullable Salted content) {}

    /** Content as JSON, with the salt of its commitment. */
    public record Salted(ByteBuffer salt, String json) {}

    public CommandContext(TenantState state, Environment environment, Submission<?> submission) {
        this.state = state;
        this.environment = environment;
        this.submission = submission;
        this.now = LedgerView.timeOf(state, environment.clock());
    }

    public TenantState state() {
        return state;
    }

    @Override
    public <T> T read(Function<LedgerView, T> question) {
        return question.apply(new LedgerView(state, contents(), now));
    }

    public Instant now() {
        return now;
    }

    public LedgerView view() {
        return new LedgerView(state, contents(), now);
    }

    public Contents contents() {
        return environment.contents();
    }

    public Hasher hasher() {
        return environment.hasher();
    }

    public Limits limits() {
        return environment.limits();
    }

    /** The command as it was sent, with ids where its rule has handles. It is for comparing, and goes into no event. */
    public Call<?> commandAsSent() {
        return submission.command();
    }

    public SearchResults searchResults() {
        return submission.searchResults();
    }

    /** The caller's key. The operator has none. */
    public Key key() {
        return state.key(submission.actor()).orElseThrow();
    }

    public String newId(String prefix) {
        return prefix + "-" + HexFormat.of().formatHex(randomBytes(ID_BYTES));
    }

    public byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        environment.random().nextBytes(bytes);
        return bytes;
    }

    public void append(Event event) {
        drafts.add(new Draft(event, null));
    }

    /** Drafts the event that {@code committed} makes from the content's commitment. */
    public void append(Content content, Function<String, Event> committed) {
        byte[] salt = randomBytes(Commitments.SALT_BYTES);
        String json = Json.STRICT.writeValueAsString(content);
        drafts.add(new Draft(committed.apply(Commitments.of(salt, json)), new Salted(ByteBuffer.wrap(salt), json)));
    }

    public void append(Draft draft) {
        drafts.add(draft);
    }

    /** Removes what has been drafted, so that it can be drafted again in another form. */
    public List<Draft> takeDrafts() {
        List<Draft> taken = List.copyOf(drafts);
        drafts.clear();
        return taken;
    }

    public List<Draft> drafts() {
        return Collections.unmodifiableList(drafts);
    }
}
