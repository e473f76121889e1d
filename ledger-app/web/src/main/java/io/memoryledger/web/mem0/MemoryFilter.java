package io.memoryledger.web.mem0;

import io.memoryledger.projections.memories.MemoryVersions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One of mem0's filters. {@link FilterReader} makes it. */
sealed interface MemoryFilter {
    boolean matches(MemoryVersions memory);

    /** Ids of which every match has one, or empty if the filter is not that narrow. */
    default Optional<List<HasId>> bound() {
        return Optional.empty();
    }

    /** False if no memory of this user, or of no user, can match. */
    default boolean admits(@Nullable String user) {
        return true;
    }

    /** Filters that together mean the same. */
    default Stream<MemoryFilter> parts() {
        return Stream.of(this);
    }

    /** Every one of them. */
    record AllOf(List<MemoryFilter> filters) implements MemoryFilter {
        @Override
        public boolean matches(MemoryVersions memory) {
            return filters.stream().allMatch(filter -> filter.matches(memory));
        }

        /** A bound of users alone needs no look-up. */
        @Override
        public Optional<List<HasId>> bound() {
            return filters.stream()
                    .flatMap(filter -> filter.bound().stream())
                    .min(Comparator.comparing(ids -> ids.stream().anyMatch(id -> id.entity() != Entity.USER)));
        }

        @Override
        public boolean admits(@Nullable String user) {
            return filters.stream().allMatch(filter -> filter.admits(user));
        }

        @Override
        public Stream<MemoryFilter> parts() {
            return filters.stream().flatMap(MemoryFilter::parts);
        }
    }

    /** At least one of them. */
    record AnyOf(List<MemoryFilter> filters) implements MemoryFilter {
        @Override
        public boolean matches(MemoryVersions memory) {
            return filters.stream().anyMatch(filter -> filter.matches(memory));
        }

        @Override
        public Optional<List<HasId>> bound() {
            List<List<HasId>> bounds =
                    filters.stream().flatMap(filter -> filter.bound().stream()).toList();
            return bounds.size() < filters.size()
                    ? Optional.empty()
                    : Optional.of(bounds.stream().flatMap(List::stream).toList());
        }

        @Override
        public boolean admits(@Nullable String user) {
            return filters.stream().anyMatch(filter -> filter.admits(user));
        }
    }

    /** The memory has this id, or with null has none of that sort. */
    record HasId(Entity entity, @Nullable String id) implements MemoryFilter {
        @Override
        public boolean matches(MemoryVersions memory) {
            return Objects.equals(id, entity.idIn(memory.latest()));
        }

        @Override
        public Optional<List<HasId>> bound() {
            return id == null ? Optional.empty() : Optional.of(List.of(this));
        }

        @Override
        public boolean admits(@Nullable String user) {
            return entity != Entity.USER || Objects.equals(id, user);
        }
    }

    /** The metadata has this string, which the index can tell. */
    record HasMetadata(String name, JsonNode value) implements MemoryFilter {
        @Override
        public boolean matches(MemoryVersions memory) {
            Map<String, JsonNode> metadata = memory.latest().metadata();
            return metadata != null && value.equals(metadata.get(name));
        }
    }

    /** Anything that only the memory itself can tell. */
    record Passes(Predicate<MemoryVersions> test) implements MemoryFilter {
        @Override
        public boolean matches(MemoryVersions memory) {
            return test.test(memory);
        }
    }
}
