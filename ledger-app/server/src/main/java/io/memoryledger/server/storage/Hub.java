package io.memoryledger.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One model on a Hugging Face hub. */
record Hub(String url, String model) {
    private static final int TIMEOUT_MILLIS = 120_000;

    /** @param sha256 known for large files */
    record File(String path, long size, @Nullable String sha256) {}

    Map<String, File> files() throws IOException {
        Map<String, File> files = new TreeMap<>();
        try (InputStream in = open("api/models/" + model + "/tree/main?recursive=true")) {
            for (JsonNode entry : Json.STRICT.readTree(in)) {
                String path = entry.path("path").asString("");
                files.put(
                        path,
                        new File(
                                path,
                                entry.path("size").asLong(0),
                                entry.at("/lfs/oid").stringValue(null)));
            }
        } catch (JacksonException e) {
            throw new IOException(url + " did not answer with a list of files", e);
        }
        return files;
    }

    void download(File file, Path target, IntConsumer progress) throws IOException {
        Files.createDirectories(requireNonNull(target.getParent()));
        MessageDigest digest = Sha256.newDigest();
        long size = 0;
        try (InputStream in = open(model + "/resolve/main/" + UriUtils.encodePath(file.path(), UTF_8));
                OutputStream out = Files.newOutputStream(target)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0 && size <= file.size(); count = in.read(buffer)) {
                out.write(buffer, 0, count);
                digest.update(buffer, 0, count);
                size += count;
                progress.accept(count);
            }
        }
        String sha256 = HexFormat.of().formatHex(digest.digest());
        if (size != file.size() || !sha256.equals(requireNonNullElse(file.sha256(), sha256))) {
            throw new IOException(file.path() + " did not arrive as the hub lists it. Try again");
        }
    }

    /** Unlike the newer client, this one gives up on a body that stalls. */
    private InputStream open(String path) throws IOException {
        if (!url.matches("(?i)https?://\\S+")) {
            throw new IOException("--hub takes an http or https URL");
        }
        var request = (HttpURLConnection)
                URI.create(url.replaceFirst("/*$", "/") + path).toURL().openConnection();
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        int status;
        try {
            status = request.getResponseCode();
        } catch (IOException e) {
            throw new IOException("cannot reach " + url + ": " + e, e);
        }
        if (status != 200) {
            throw new IOException(url + " answered " + status + " for " + model
                    + (status / 100 == 4 ? ". Check the name; the model must be public" : ""));
        }
        return request.getInputStream();
    }
}
