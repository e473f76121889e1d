package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.RebuildMemory;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.RotateKey;
import io.memoryledger.api.command.SetModel;
import io.memoryledger.api.query.GetErasureStatus;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.core.CommandPreparer;
import io.memoryledger.core.FollowUps;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.CallValidator;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.finality.ErasureWaits;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.model.Rebuilder;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.queries.Queries;
import io.memoryledger.projections.triage.Triage;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes an authenticated call to its tenant's queue, or to what answers it. */
final class CallRouter {
    private static final Logger LOG = LoggerFactory.getLogger(CallRouter.class);

    private final NodeParts parts;
    private final Tenants tenants;
    private final Credentials credentials;
    private final BackgroundLooks looks;
    private final OperatorCalls operator;

    CallRouter(
            NodeParts parts, Tenants tenants, Credentials credentials, OperatorCalls operator, BackgroundLooks looks) {
        this.operator = operator;
        this.parts = parts;
        this.tenants = tenants;
        this.credentials = credentials;
        this.looks = looks;
    }

    void authorize(Caller caller, Class<?> callType) {
        // The server's own commands have no route, and no caller may send them.
        Endpoint.of(callType);
        Access.authorize(
                id -> tenantOf(caller).key(id),
                caller.actor(),
                callType,
                parts.settings().clock().instant());
    }

    <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call) {
        authorize(caller, call.getClass());
        Limits limits = parts.settings().limits();
        if (Endpoint.of(call.getClass()).route().operator()) {
            return operator.dispatch(caller, call);
        }
        Tenant tenant = tenantOf(caller);
        if (call instanceof Query<R> query) {
            return new Result.Accepted<>(answer(tenant, caller, query, null), false);
        }
        if (call instanceof RebuildMemory rebuild) {
            return rebuild(tenant, caller, rebuild);
        }
        if (call instanceof SetModel) {
            CallValidator.check(call, limits);
            requireEndpoint();
        }
        CommandPreparer preparer = new CommandPreparer(
                new CaughtUpReader(tenant),
                request -> parts.indexes().propose(tenant, request),
                new Triage(tenant),
                tenant.hasher(),
                limits);
        Result.Accepted<R> accepted;
        try {
            accepted = tenant.submit(preparer.prepare(caller.actor(), call).with(caller.correlation()));
        } finally {
            // A call that failed may have been committed all the same.
            if (call instanceof RevokeKey || call instanceof RotateKey) {
                credentials.awaitLeaseExpiry();
            }
        }
        return new FollowUps(
                        preparer,
                        next -> tenant.submit(next.with(caller.correlation())),
                        () -> looks.soon(tenant),
                        failure -> LOG.warn(
                                "A look or a triage after a command failed in tenant number {}: {}",
                                tenant.row().number(),
                                Failures.describe(failure)))
                .after(caller.actor(), accepted);
    }

    <R> R askIntact(Caller caller, Query<R> query, Set<Long> leftOut) {
        authorize(caller, query.getClass());
        return answer(tenantOf(caller), caller, query, leftOut);
    }

    /** Without {@code leftOut}, a text that was altered refuses the query. */
    @SuppressWarnings("unchecked") // The reply is of the type that its query names.
    private <R> R answer(Tenant tenant, Caller caller, Query<R> query, @Nullable Set<Long> leftOut) {
        tenant.catchUp();
        authorize(caller, query.getClass());
        CallValidator.check(query, parts.settings().limits());
        if (query instanceof GetErasureStatus status) {
            return (R) new ErasureWaits(parts.database()).answer(tenant, status);
        }
        Function<TenantData, Answer<R>> project = data -> Queries.answer(data, caller.actor(), query);
        Answer<R> answer = parts.witness()
                .answer(tenant, query)
                .orElseGet(() -> leftOut == null ? project.apply(tenant) : IntactTexts.ask(tenant, leftOut, project));
        answer.shown()
                .ifPresent(items -> tenant.submit(new Submission<>(
                        caller.actor(),
                        new RecordAudit(query.getClass().getSimpleName(), items),
                        SearchResults.NONE,
                        caller.correlation())));
        return answer.reply();
    }

    @SuppressWarnings("unchecked") // The reply is of the type that its command names.
    private <R> Result.Accepted<R> rebuild(Tenant tenant, Caller caller, RebuildMemory command) {
        CallValidator.check(command, parts.settings().limits());
        Rebuilder rebuilder = new Rebuilder(
                tenant, requireEndpoint(), parts.settings().jobTiming().attempt());
        return (Result.Accepted<R>)
                rebuilder.rebuild(command, tenant.commandsOf(caller), last -> tenant.submitOwn(caller, last));
    }

    private ModelEndpoint requireEndpoint() {
        return parts.settings()
                .model()
                .orElseThrow(() -> RefusalCode.CONFLICT.because(
                        "this server has no model endpoint; its operator gives one with serve --model-url"));
    }

    private Tenant tenantOf(Caller caller) {
        return Optional.ofNullable(caller.tenant())
                .flatMap(tenants::find)
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("the key is of no tenant"));
    }
}
