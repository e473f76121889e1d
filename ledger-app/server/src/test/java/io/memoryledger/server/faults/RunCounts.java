package io.memoryledger.server.faults;

/** The counts of a run, which system properties raise, and what it measured. */
final class RunCounts {
    static final long SEED = Long.getLong("faults.seed", 1);

    private RunCounts() {}

    static int count(String name, int byDefault) {
        return Integer.getInteger("faults." + name, byDefault);
    }

    static void report(String line) {
        System.out.println("[faults] " + line);
    }
}
