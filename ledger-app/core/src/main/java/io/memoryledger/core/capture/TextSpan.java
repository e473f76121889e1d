package io.memoryledger.core.capture;

/** A range of a text's chars. The end is exclusive. */
record TextSpan(int start, int end) {
    int length() {
        return end - start;
    }

    String in(String text) {
        return text.substring(start, end);
    }

    TextSpan through(TextSpan later) {
        return new TextSpan(start, later.end);
    }
}
