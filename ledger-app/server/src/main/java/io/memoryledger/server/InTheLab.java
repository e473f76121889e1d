package io.memoryledger.server;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Unmatched;

/** Takes the place of a command that only the lab's jar has. */
@CommandLine.Command(description = InTheLab.WHERE)
final class InTheLab implements Runnable {
    static final String WHERE = "this command is in ledger-lab.jar; run it from that jar, or with ./ledger";

    @Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public void run() {
        throw new IllegalStateException(WHERE);
    }
}
