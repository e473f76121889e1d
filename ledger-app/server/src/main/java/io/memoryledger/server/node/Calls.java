package io.memoryledger.server.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Endpoint;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.query.Query;
import io.memoryledger.core.Preparation;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.core.decision.Evidence;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Search;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.input.Shape;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.Queries;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Takes an authenticated call to its tenant's lane, or to what answers it. */
final class Calls {
    private final NodeParts parts;
    private final Tenants tenants;
    private final Credentials credentials;
    private final Map<Class<?>, BiFunction<Tenant, Query<?>, Answer<?>>> handlers = new ConcurrentHashMap<>();

    Calls(NodeParts parts, Tenants tenants, Credentials credentials) {
        this.parts = parts;
        this.tenants = tenants;
        this.credentials = credentials;
    }

    <R, Q extends Query<R>> void register(Class<Q> type, BiFunction<Tenant, Q, Answer<R>> handler) {
        handlers.put(type, (tenant, query) -> handler.apply(tenant, type.cast(query)));
    }

    void authorize(Caller caller, Class<?> callType) {
        // The server's own commands have no route, and no caller may send them.
        Endpoint.of(callType);
        Access.authorize(id -> tenantOf(caller).key(id), caller.actor(), callType);
    }

    <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call) {
        authorize(caller, call.getClass());
        Limits limits = parts.settings().limits();
        if (call instanceof CreateTenant create) {
            Shape.check(call, limits);
            return tenants.reserve(create.id()).submit(new Submission<>(caller.actor(), call, Evidence.NONE));
        }
        Tenant tenant = tenantOf(caller);
        if (call instanceof Query<R> query) {
            return new Result.Accepted<>(answer(tenant, caller, query), false);
        }
        if (call instanceof Recall || call instanceof RetestIncident) {
            tenant.catchUp();
        }
        Preparation preparation =
                new Preparation(tenant, request -> searchOf(tenant).propose(request), limits);
        Result.Accepted<R> accepted = tenant.submit(preparation.prepare(caller.actor(), call));
        if (call instanceof RevokeKey) {
            credentials.outwaitLeases();
        }
        return accepted;
    }

    private <R> R answer(Tenant tenant, Caller caller, Query<R> query) {
        tenant.catchUp();
        authorize(caller, query.getClass());
        Shape.check(query, parts.settings().limits());
        Answer<R> answer = ask(tenant, caller.actor(), query);
        answer.shown()
                .ifPresent(items -> tenant.submit(new Submission<>(
                        caller.actor(), new RecordAudit(query.getClass().getSimpleName(), items), Evidence.NONE)));
        return answer.reply();
    }

    @SuppressWarnings("unchecked") // register() ties each query's reply type to its handler's.
    private <R> Answer<R> ask(Tenant tenant, String key, Query<R> query) {
        var handler = handlers.get(query.getClass());
        return handler == null ? Queries.answer(tenant, key, query) : (Answer<R>) handler.apply(tenant, query);
    }

    private Tenant tenantOf(Caller caller) {
        return Optional.ofNullable(caller.tenant())
                .flatMap(tenants::find)
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("the key is of no tenant"));
    }

    private Search searchOf(Tenant tenant) {
        return parts.extensions().stream()
                .flatMap(extension -> extension.search(tenant).stream())
                .findFirst()
                .orElseThrow();
    }
}
