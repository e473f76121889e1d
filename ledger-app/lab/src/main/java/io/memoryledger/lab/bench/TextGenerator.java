package io.memoryledger.lab.bench;

import io.memoryledger.api.model.Write;
import io.memoryledger.lab.realmem.Persona;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes as many different texts as a corpus needs, by joining the start of one sentence to the end of another. */
record TextGenerator(String origin, List<List<String>> pool) {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s+|\\R");
    private static final int FEWEST_WORDS = 8;
    private static final int MOST_WORDS = 30;

    static TextGenerator of(List<Persona> personas) {
        List<List<String>> pool = personas.stream()
                .flatMap(persona -> persona.conversations().stream())
                .flatMap(conversation -> Stream.concat(
                        conversation.notes().stream().map(Persona.Note::text),
                        conversation.turns().stream().map(Persona.Turn::text)))
                .flatMap(SENTENCE_END::splitAsStream)
                .map(sentence -> List.of(sentence.strip().split("\\s+", -1)))
                .filter(words -> words.size() >= FEWEST_WORDS && words.size() <= MOST_WORDS)
                .toList();
        if (pool.isEmpty()) {
            throw new IllegalArgumentException(
                    "the histories have no sentence of " + FEWEST_WORDS + " to " + MOST_WORDS + " words");
        }
        return new TextGenerator("realmem", pool);
    }

    /** Made-up words, whose frequencies fall off as a language's do. */
    static TextGenerator madeUp() {
        Random random = new Random(1);
        Supplier<String> word =
                () -> "w" + Integer.toString((int) Math.pow(20_000, random.nextDouble()), Character.MAX_RADIX);
        return new TextGenerator(
                "made-up",
                Stream.generate(() -> Stream.generate(word)
                                .limit(random.nextInt(FEWEST_WORDS, MOST_WORDS))
                                .toList())
                        .limit(30_000)
                        .toList());
    }

    String next() {
        return next(ThreadLocalRandom.current());
    }

    String next(Random random) {
        List<String> start = pool.get(random.nextInt(pool.size()));
        List<String> end = pool.get(random.nextInt(pool.size()));
        return String.join(" ", start.subList(0, start.size() / 2)) + " "
                + String.join(" ", end.subList(end.size() / 2, end.size()));
    }

    /** Notes that no others equal, so that none is a retry or a copy of something quarantined. */
    List<Write> notes(int count) {
        return Stream.generate(() -> Write.note(next() + " "
                        + Long.toString(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE), Character.MAX_RADIX)))
                .limit(count)
                .toList();
    }
}
