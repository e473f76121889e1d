package io.memoryledger.server.demo;

import io.memoryledger.server.cli.Terminal;
import java.io.PrintWriter;

/** Prints the demo, and remembers whether every figure was the right one. */
final class DemoPrinter {
    private final PrintWriter out;
    private int wrong;

    DemoPrinter(PrintWriter out) {
        this.out = out;
    }

    void step(String title) {
        out.println();
        out.println(title);
    }

    void say(String line) {
        out.println("   " + Terminal.line(line));
    }

    /** Prints what was measured, whether or not it is what was expected. */
    void figure(String label, Object actual, Object expected) {
        boolean right = actual.equals(expected);
        wrong += right ? 0 : 1;
        say(label + ": " + actual + (right ? "" : "   WRONG, expected " + expected));
    }

    int wrong() {
        return wrong;
    }
}
