package io.memoryledger.server.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress bars for long commands. */
public final class Progress {
    private static final int WIDTH = 79;

    private Progress() {}

    /** A bar that is redrawn in place on a terminal, and is otherwise a line every few seconds. Close it. */
    public static ProgressBar bar(String task, long steps, PrintWriter err) {
        boolean terminal = Terminal.isAttached();
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? 200 : 5_000)
                .setConsumer(
                        new DelegatingProgressBarConsumer(
                                line -> err.append(terminal ? "\r" + line : line + "\n")
                                        .flush(),
                                WIDTH) {
                            @Override
                            public void close() {
                                err.append(terminal ? "\n" : "").flush();
                            }
                        })
                .build();
    }
}
