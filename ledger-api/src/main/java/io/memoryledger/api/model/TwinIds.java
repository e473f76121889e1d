package io.memoryledger.api.model;

import java.util.List;

/**
 * What a replacement or a rejection did to the twins of the memory that it named: those with the same text, which recall
 * shows as one. Both lists are oldest first.
 *
 * @param removed taken out of use with it
 * @param kept still recalled, because this call may not remove them
 */
public record TwinIds(List<String> removed, List<String> kept) {}
