package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A loopback relay between one node and its database. Frozen, it keeps its connections open and passes nothing on,
 * which is all that the database sees of a stopped process.
 */
final class FreezingProxy implements AutoCloseable {
    private final URI database;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile Freeze freeze = new Freeze(null);

    private record Freeze(String at, CompletableFuture<Void> begun, CompletableFuture<Void> over) {
        Freeze(String at) {
            this(at, new CompletableFuture<>(), new CompletableFuture<>());
        }
    }

    FreezingProxy(String jdbcUrl) throws IOException {
        database = URI.create(jdbcUrl.substring("jdbc:".length()));
        threads.execute(this::accept);
    }

    /** Unencrypted, and with each statement sent as text, so that the relay can tell where it is. */
    String url() {
        return "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + database.getRawPath() + "?"
                + requireNonNullElse(database.getRawQuery(), "") + "&sslmode=disable&prepareThreshold=0";
    }

    /** Freezes once the node sends these words: the database gets what came before them if that is part of a message. */
    CompletableFuture<Void> freezeAt(String words) {
        freeze = new Freeze(words);
        return freeze.begun();
    }

    void thaw() {
        Freeze ending = freeze;
        freeze = new Freeze(null);
        ending.over().complete(null);
    }

    private void accept() {
        try {
            while (true) {
                Socket node = listener.accept();
                Socket server = new Socket(database.getHost(), database.getPort() < 0 ? 5432 : database.getPort());
                sockets.addAll(List.of(node, server));
                threads.execute(() -> relay(node, server, true));
                threads.execute(() -> relay(server, node, false));
            }
        } catch (IOException e) {
            if (!listener.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void relay(Socket from, Socket to, boolean fromNode) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                Freeze now = freeze;
                int at =
                        fromNode && now.at() != null ? new String(buffer, 0, length, ISO_8859_1).indexOf(now.at()) : -1;
                int passed = now.begun().isDone() ? 0 : Math.max(at, 0);
                to.getOutputStream().write(buffer, 0, passed);
                if (at >= 0 || now.begun().isDone()) {
                    now.begun().complete(null);
                    now.over().join();
                }
                to.getOutputStream().write(buffer, passed, length - passed);
            }
        } catch (SocketException closed) {
            // Either end has hung up, and now so has the other.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        thaw();
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdown();
    }
}
