package io.memoryledger.core.lead;

import io.memoryledger.api.command.AskGate;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * An action that the gate has denied or held.
 *
 * @param refusedValues the arguments that it was denied for; absent if it was stopped as a whole
 */
public record StoppedAction(String tool, AskGate.Answer answer, Optional<List<JsonNode>> refusedValues) {}
