package io.memoryledger.engine.store;

/** An event's content as UTF-8 JSON, with the salt of its commitment, or those two columns as they are stored. */
@SuppressWarnings("ArrayRecordComponent") // Rows are passed along, and never compared.
public record ContentRow(long sequence, byte[] salt, byte[] body) {}
