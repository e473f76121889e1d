package io.memoryledger.core.state;

import io.memoryledger.api.model.Outside;

/**
 * Why an incident suspects an item that no edge need lead to.
 *
 * @param via the ordinal of the quarantined item that it is like
 */
public record OutsideLink(Outside reason, int via) {}
