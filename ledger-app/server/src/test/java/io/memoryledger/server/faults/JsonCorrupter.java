package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes well-formed JSON into something that no call or file may be. */
record JsonCorrupter(Random random) {
    private static final String HOLE = "\"@hole@\"";

    /** Users' own JSON, in which any type and any field is right. */
    private static final Set<String> FREE_FORM = Set.of("fields", "arguments", "value", "facts", "metadata", "content");

    private static final List<String> BAD_TEXTS =
            List.of("\"a\\u0000b\"", "\"\\ud83d\"", "\"\\ude00 b\"", "\"a\nb\"", "\"\\x\"");
    private static final List<String> BAD_VALUES =
            List.of("-1.5", "[[[]]]", "{\"\":{}}", "1e999", "NaN", "'a'", "[null]", "[".repeat(70) + "]".repeat(70));

    /** A place for a value, and how to put another there. */
    private record Slot(JsonNode value, boolean freeForm, Consumer<String> replace) {}

    <T> T any(List<T> pool) {
        return pool.get(random.nextInt(pool.size()));
    }

    byte[] spoil(ObjectNode valid) {
        ObjectNode body = valid.deepCopy();
        List<Slot> slots = new ArrayList<>();
        collect(body, false, slots);
        String json = body.toString();
        return switch (random.nextInt(8)) {
            case 0, 1 ->
                fill(
                        body,
                        slots.stream().filter(slot -> slot.value().isString()).toList(),
                        any(BAD_TEXTS));
            case 2, 3 ->
                fill(body, slots.stream().filter(slot -> !slot.freeForm()).toList(), any(BAD_VALUES));
            case 4 ->
                body.put(any(List.of("tenant", "trust", "approved", "status", "")), "forged")
                        .toString()
                        .getBytes(UTF_8);
            case 5 ->
                any(List.of(
                                json + json,
                                json + "]",
                                "[" + json + "]",
                                "{\"a\":1,\"a\":1}",
                                "null",
                                "7",
                                json.replace("}", ",}")))
                        .getBytes(UTF_8);
            case 6 -> cut(json);
            default -> withBadByte(json);
        };
    }

    byte[] cut(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return Arrays.copyOf(bytes, 1 + random.nextInt(bytes.length - 1));
    }

    /** None of these bytes is text in UTF-8. The first few stay, as they tell the encoding. */
    byte[] withBadByte(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        bytes[Math.max(Math.min(4, bytes.length - 1), random.nextInt(bytes.length))] =
                any(List.of(0x00, 0xc0, 0xf8, 0xff)).byteValue();
        return bytes;
    }

    private byte[] fill(ObjectNode body, List<Slot> slots, String bad) {
        if (slots.isEmpty()) {
            return cut(body.toString());
        }
        any(slots).replace().accept(HOLE.replace("\"", ""));
        return body.toString().replace(HOLE, bad).getBytes(UTF_8);
    }

    private static void collect(JsonNode node, boolean freeForm, List<Slot> slots) {
        if (node instanceof ObjectNode object) {
            object.forEachEntry((name, value) -> {
                boolean free = freeForm || FREE_FORM.contains(name);
                slots.add(new Slot(value, free, text -> object.put(name, text)));
                collect(value, free, slots);
            });
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(i -> {
                slots.add(new Slot(array.get(i), freeForm, text -> array.set(i, text)));
                collect(array.get(i), freeForm, slots);
            });
        }
    }
}
