package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.projections.memories.MemoryFinder;
import io.memoryledger.projections.memories.MemoryVersions;
import io.memoryledger.web.request.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ledger as one request's key sees it, with the look-ups that several routes share. */
record Mem0Caller(LedgerNode node, Caller caller) {
    <R> R call(Call<R> call) {
        return node.dispatch(caller, call).reply();
    }

    GetCaller.Identity key() {
        return call(new GetCaller());
    }

    MemoryFinder finder() {
        return node.finderFor(caller);
    }

    /** The memory with this id, unless it is erased. */
    MemoryVersions find(String id) {
        return finder().find(id)
                .filter(memory -> memory.latest().status() != Status.ERASED)
                .orElseThrow(() -> missing(id));
    }

    static LedgerException missing(String id) {
        return RefusalCode.NOT_FOUND.because("there is no memory " + Problem.quoted(id));
    }

    /** The latest version of each, in order, without those that cannot be recalled. The ledger records the read. */
    List<Mem0Memory> read(List<MemoryVersions> memories) {
        Map<String, List<String>> bySubject = memories.stream()
                .collect(Collectors.groupingBy(
                        MemoryVersions::subject,
                        Collectors.mapping(memory -> memory.latest().id(), Collectors.toList())));
        Map<String, Memory> read = new HashMap<>();
        bySubject.forEach((subject, ids) -> read(subject, ids).forEach(memory -> read.put(memory.id(), memory)));
        return memories.stream()
                .flatMap(memory -> Stream.ofNullable(read.get(memory.latest().id()))
                        .map(latest -> new Mem0Memory(memory.id(), memory.createdAt(), latest)))
                .toList();
    }

    List<Memory> read(String subject, List<String> ids) {
        int most = node.limits().of(Limit.PAGE);
        List<Memory> read = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += most) {
            read.addAll(call(new ReadMemories(subject, null, ids.subList(from, Math.min(ids.size(), from + most))))
                    .memories());
        }
        return read;
    }

    /** The subjects that may have a match. */
    List<String> subjectsOf(MemoryFilter filter) {
        return filter
                .bound()
                .orElseThrow(
                        () -> Mem0Options.invalid("name a user_id, agent_id, app_id or run_id that every match has"))
                .stream()
                .flatMap(has -> {
                    String id = requireNonNull(has.id());
                    return has.entity() == Entity.USER
                            ? Stream.of(id)
                            : finder().subjectsWith(has.entity().tag(id)).stream();
                })
                .distinct()
                .filter(subject -> filter.admits(Entity.userOf(subject)))
                .toList();
    }

    /** What {@code kept} keeps of each of the subject's matches, the last written first. */
    <T> List<T> select(String subject, Predicate<MemoryVersions> wanted, Function<MemoryVersions, T> kept) {
        List<T> found = new ArrayList<>();
        finder().forEach(subject, memory -> {
            if (wanted.test(memory)) {
                found.add(kept.apply(memory));
            }
        });
        return found;
    }
}
