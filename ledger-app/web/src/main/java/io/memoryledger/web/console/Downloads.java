package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** Replies that a browser saves as files. */
final class Downloads {
    private Downloads() {}

    static ResponseEntity<byte[]> json(Object value, String name) {
        return file(
                Json.STRICT.writerWithDefaultPrettyPrinter().writeValueAsString(value),
                name,
                MediaType.APPLICATION_JSON_VALUE);
    }

    static ResponseEntity<byte[]> file(String text, String name, String type) {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.valueOf(type), UTF_8))
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment().filename(name).build().toString())
                .body(text.getBytes(UTF_8));
    }
}
