package io.memoryledger.api.model;

import org.jspecify.annotations.Nullable;

/**
 * Where in a message a memory was said. The message is the memory's source.
 *
 * @param name the speaker's or the tool's, if the message gave one
 * @param start in code points from the beginning of the source's text
 * @param end exclusive
 */
public record Passage(Role role, @Nullable String name, int start, int end) {
    /** The role, with the name if there is one. */
    public String speaker() {
        return name == null ? role.wire() : role.wire() + ":" + name;
    }
}
