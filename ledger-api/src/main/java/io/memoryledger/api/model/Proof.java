package io.memoryledger.api.model;

import java.util.List;

/** An RFC 6962 proof: hashes in base64, from the leaves towards the root. */
public record Proof(List<String> proof) {}
