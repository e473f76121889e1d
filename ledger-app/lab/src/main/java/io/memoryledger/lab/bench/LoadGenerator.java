package io.memoryledger.lab.bench;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Runs workers flat out, and counts what they finish after a warm-up. */
final class LoadGenerator {
    private static final int WARM_UP_SECONDS = 60;
    private static final int MEASURED_SECONDS = 15;

    private LoadGenerator() {}

    /** The rate a second, where each run of a worker does {@code units}. */
    static Measurement rate(BenchSetup setup, String task, List<Runnable> workers, int units) {
        return rate(setup, task, workers, units, WARM_UP_SECONDS);
    }

    static Measurement rate(BenchSetup setup, String task, List<Runnable> workers, int units, int warmUpSeconds) {
        Histogram nanos = new ConcurrentHistogram(3);
        AtomicBoolean measuring = new AtomicBoolean();
        AtomicBoolean done = new AtomicBoolean();
        ExecutorService threads = Executors.newFixedThreadPool(workers.size());
        List<CompletableFuture<Void>> running = workers.stream()
                .map(worker -> CompletableFuture.runAsync(
                        () -> {
                            while (!done.get()) {
                                long start = System.nanoTime();
                                worker.run();
                                if (measuring.get()) {
                                    nanos.recordValue(System.nanoTime() - start);
                                }
                            }
                        },
                        threads))
                .toList();
        try (ProgressBar bar = setup.bar(task, (long) setup.scaled(warmUpSeconds) + setup.scaled(MEASURED_SECONDS))) {
            pass(setup.scaled(warmUpSeconds), bar);
            long start = System.nanoTime();
            measuring.set(true);
            pass(setup.scaled(MEASURED_SECONDS), bar);
            done.set(true);
            running.forEach(CompletableFuture::join);
            return Measurement.with(
                    nanos.getTotalCount() * units * 1e9 / (double) (System.nanoTime() - start), "/s", nanos);
        } finally {
            done.set(true);
            threads.shutdown();
        }
    }

    /** Posts a new body each time. The clients share the server's cores, so this is the JDK's leanest one. */
    static Runnable posting(ServerUnderTest server, String path, Supplier<Object> body) {
        URI uri = URI.create(server.url() + path);
        return () -> {
            try {
                HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection();
                request.setDoOutput(true);
                request.setRequestProperty("Authorization", "Bearer " + server.key());
                request.setRequestProperty("Content-Type", "application/json");
                request.getOutputStream().write(Json.STRICT.writeValueAsBytes(body.get()));
                try (InputStream reply = request.getInputStream()) {
                    reply.transferTo(OutputStream.nullOutputStream());
                }
                if (request.getResponseCode() != HttpURLConnection.HTTP_CREATED) {
                    throw new IllegalStateException("a write created nothing");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static void pass(int seconds, ProgressBar bar) {
        try {
            for (int second = 0; second < seconds; second++) {
                TimeUnit.SECONDS.sleep(1);
                bar.step();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }
}
