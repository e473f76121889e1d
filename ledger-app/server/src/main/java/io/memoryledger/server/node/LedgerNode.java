package io.memoryledger.server.node;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.Query;
import io.memoryledger.core.decision.Evidence;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.session.JoinSession;
import io.memoryledger.projections.Answer;
import io.memoryledger.server.store.CommandPath;
import io.memoryledger.server.store.DataFolder;
import io.memoryledger.server.store.Database;
import io.memoryledger.server.store.KeyFolder;
import io.memoryledger.server.store.ServerSecret;
import io.memoryledger.server.store.SnapshotFiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** A whole ledger in this process, with no doors. Any number of them can share a PostgreSQL database. */
public final class LedgerNode implements Dispatcher, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LedgerNode.class);

    private final Deque<AutoCloseable> resources;
    private final NodeParts parts;
    private final KeyFolder keys;
    private final Tenants tenants;
    private final Authenticator authenticator;
    private final Calls calls;
    private volatile boolean closed;

    /** Pushes all that it opens on {@code resources}, to be closed in reverse. */
    private LedgerNode(NodeSettings settings, Deque<AutoCloseable> resources) {
        this.resources = resources;
        own(DataFolder.lock(settings.data()));
        Database database = own(Database.open(settings.database()));
        keys = new KeyFolder(settings.keys());
        ServerSecret secret = ServerSecret.of(database, keys);
        List<NodeExtension> extensions = new ArrayList<>();
        ServiceLoader.load(NodeExtension.class, LedgerNode.class.getClassLoader())
                .forEach(extensions::add);
        extensions.addAll(settings.extensions());
        NodeMeters meters = own(new NodeMeters(settings.meters()));
        parts = new NodeParts(
                settings,
                database,
                secret,
                own(new CommandPath()),
                own(new Snapshots(new SnapshotFiles(settings.data().resolve("snapshots"), secret))),
                new Lanes(meters),
                meters,
                List.copyOf(extensions));
        tenants = new Tenants(parts);
        resources.push(tenants::snapshotAll);
        extensions.forEach(resources::push);
        own(tenants);
        own(parts.lanes());
        Credentials credentials = new Credentials(database);
        authenticator = new Authenticator(credentials, tenants, FirstStart.operatorKey(keys));
        calls = new Calls(parts, tenants, credentials);
    }

    /**
     * Opens the ledger, or makes a new one with the tenant {@code default} and the three key files.
     *
     * @throws StorageException if a folder, a secret or the database cannot be used
     */
    public static LedgerNode open(NodeSettings settings) {
        return open(settings, node -> {
            if (node.database().shared() && settings.witness().startsWith(settings.data())) {
                LOG.warn("The witness is inside this node's data folder. With more than one node, give all the same"
                        + " --witness, or a restore can miss another node's incidents");
            }
            FirstStart.createDefaultTenant(node.tenants, node.keys);
            node.extensions().forEach(NodeExtension::started);
        });
    }

    /** Opens the ledger without creating any tenant, for work such as a rebuild. */
    public static LedgerNode openForMaintenance(NodeSettings settings) {
        return open(settings, node -> {});
    }

    private static LedgerNode open(NodeSettings settings, Consumer<LedgerNode> then) {
        Deque<AutoCloseable> resources = new ArrayDeque<>();
        try {
            LedgerNode node = new LedgerNode(settings, resources);
            node.parts.extensions().forEach(extension -> extension.open(node));
            then.accept(node);
            return node;
        } catch (RuntimeException e) {
            closeAll(resources);
            throw e;
        }
    }

    @Override
    public Caller authenticate(String secret) {
        return serving(() -> authenticator.authenticate(secret));
    }

    @Override
    public void authorize(Caller caller, Class<?> callType) {
        serving(() -> {
            calls.authorize(caller, callType);
            return caller;
        });
    }

    @Override
    public <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call) {
        long start = System.nanoTime();
        try {
            return serving(() -> calls.dispatch(caller, call));
        } finally {
            parts.meters().called(call, System.nanoTime() - start);
        }
    }

    /** The session that a connection under this key is bound to, as {@link JoinSession} finds it. */
    public String join(Caller caller, @Nullable String session) {
        var command = new Submission<>(caller.actor(), new JoinSession(session), Evidence.NONE);
        return serving(() ->
                tenant(requireNonNull(caller.tenant())).submit(command).reply().id());
    }

    @Override
    public Limits limits() {
        return settings().limits();
    }

    /** Whether it is open and its database answers. */
    public boolean ready() {
        try {
            return !closed
                    && database().sql().queryForObject("SELECT COUNT(*) FROM server_secret", Integer.class) != null;
        } catch (DataAccessException e) {
            return false;
        }
    }

    public NodeSettings settings() {
        return parts.settings();
    }

    public Database database() {
        return parts.database();
    }

    public KeyFolder keys() {
        return keys;
    }

    public ServerSecret secret() {
        return parts.secret();
    }

    public SnapshotFiles snapshots() {
        return parts.snapshots().files();
    }

    /** Every tenant that has events, oldest first. Listing them loads none. */
    public List<Tenant> tenants() {
        return tenants.all();
    }

    public Tenant tenant(String id) {
        return tenants.find(id).orElseThrow(() -> RefusalCode.NOT_FOUND.because("there is no such tenant"));
    }

    public <E extends NodeExtension> E extension(Class<E> type) {
        return parts.extensions().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    /** Has a type of query answered by the server rather than by a projection, after the same checks. */
    public <R, Q extends Query<R>> void answer(Class<Q> type, BiFunction<Tenant, Q, Answer<R>> handler) {
        calls.register(type, handler);
    }

    /** Publishes a metric for as long as the node is open. */
    public void gauge(String name, String description, Supplier<Number> value) {
        parts.meters().gauge(name, description, value);
    }

    /** Finishes the commits in flight, refuses the rest, and writes snapshots. */
    @Override
    public synchronized void close() {
        closed = true;
        closeAll(resources);
    }

    List<NodeExtension> extensions() {
        return parts.extensions();
    }

    private <T> T serving(Supplier<T> work) {
        try {
            if (closed) {
                throw RefusalCode.UNAVAILABLE.because("the server is stopping");
            }
            return Failures.refusing(work);
        } catch (LedgerException refusal) {
            parts.meters().refused(refusal.code());
            throw refusal;
        }
    }

    private <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    private static void closeAll(Deque<AutoCloseable> resources) {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                LOG.warn("The node did not close cleanly: {}", Failures.describe(e));
            }
        }
    }
}
