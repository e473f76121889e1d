package io.memoryledger.lab.bench;

import io.memoryledger.server.cli.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import org.HdrHistogram.Histogram;
import org.springframework.util.FileSystemUtils;

/**
 * What all rows share.
 *
 * @param corpora where large ledgers are built, and found again if it is kept between runs
 * @param scale 1 for the sizes that the targets are stated at
 */
record BenchSetup(Path scratch, Path corpora, TextGenerator sentences, double scale, PrintWriter progress) {
    int scaled(int count) {
        return Math.max(1, (int) Math.round(count * scale));
    }

    Path folder(String name) {
        try {
            return Files.createTempDirectory(scratch, name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A folder that {@code build} fills now, unless an earlier run left it whole. */
    Path kept(String name, Consumer<Path> build) {
        Path folder = corpora.resolve(sentences.origin() + "-" + name);
        Path whole = folder.resolve("built");
        try {
            if (!Files.exists(whole)) {
                FileSystemUtils.deleteRecursively(folder);
                build.accept(folder);
                Files.createFile(whole);
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ProgressBar bar(String task, long steps) {
        return Progress.bar(task, steps, progress);
    }

    /**
     * Times each contender in turn, round after round, so that all meet the same noise. The first third is warm-up.
     *
     * @param contenders each does its untimed preparation, and gives what to time
     */
    List<Measurement> race(String task, int rounds, List<Supplier<Runnable>> contenders) {
        int timed = Math.max(2, scaled(rounds));
        int warmUp = timed / 2;
        List<Histogram> times =
                Stream.generate(() -> new Histogram(3)).limit(contenders.size()).toList();
        try (ProgressBar bar = bar(task, (long) warmUp + timed)) {
            for (int round = -warmUp; round < timed; round++) {
                for (int i = 0; i < contenders.size(); i++) {
                    Runnable work = contenders.get(i).get();
                    long start = System.nanoTime();
                    work.run();
                    if (round >= 0) {
                        times.get(i).recordValue(System.nanoTime() - start);
                    }
                }
                bar.step();
            }
        }
        return times.stream().map(Measurement::latency).toList();
    }

    static String count(int number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
