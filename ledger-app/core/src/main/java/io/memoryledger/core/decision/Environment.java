package io.memoryledger.core.decision;

import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.input.Limits;
import java.time.Clock;
import java.util.Random;

/**
 * All that a decision needs from outside the state. With a fixed clock and a seeded random, decisions repeat.
 *
 * @param random for ids, salts and keys' secrets
 */
public record Environment(Clock clock, Random random, Hasher hasher, Limits limits, ContentStore contents) {}
