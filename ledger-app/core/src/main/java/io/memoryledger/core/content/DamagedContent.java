package io.memoryledger.core.content;

/** A refusal for one stored text that is missing or altered. Asking again does not help, and nobody is served that text. */
public interface DamagedContent {
    long sequence();
}
