package io.memoryledger.projections.language;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.CatalanStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/**
 * A text's language, told by its function words. In Latin script one language's function words are another's nouns, as
 * "son" and "war" are, so only those of the text's own language say little.
 */
public final class Language {
    private static final Set<String> ENGLISH = Set.copyOf(WordFile.words(SnowballFilter.class, "english_stop.txt"));

    /** How much it takes to tell a language: one of its function words that English does not have. */
    private static final double ONE_WORD = 1;

    /** A long one of those words, or a short one and more. */
    private static final double PLAINLY = 1.5;

    private static final double PER_ACCENT = 0.4;

    /** For a word with a letter that English does not keep even in the words that it borrows. */
    private static final double PER_STRANGE_LETTER = 0.8;

    private static final String BORROWED_LETTERS = "àáâäçèéêëíîïñóôöúûü";

    private static final Map<String, Supplier<SnowballStemmer>> STEMMERS = Map.ofEntries(
            Map.entry("pt", PortugueseStemmer::new),
            Map.entry("es", SpanishStemmer::new),
            Map.entry("fr", FrenchStemmer::new),
            Map.entry("de", GermanStemmer::new),
            Map.entry("it", ItalianStemmer::new),
            Map.entry("nl", DutchStemmer::new),
            Map.entry("sv", SwedishStemmer::new),
            Map.entry("da", DanishStemmer::new),
            Map.entry("no", NorwegianStemmer::new),
            Map.entry("fi", FinnishStemmer::new),
            Map.entry("hu", HungarianStemmer::new),
            Map.entry("ro", RomanianStemmer::new),
            Map.entry("tr", TurkishStemmer::new),
            Map.entry("ca", CatalanStemmer::new));

    /** Loaded by the first query, since indexing does not need them. */
    private static final class Lists {
        /** Each language with the path of Lucene's list. */
        private static final String FROM_LUCENE = """
pt=snowball/portuguese_stop es=snowball/spanish_stop fr=snowball/french_stop de=snowball/german_stop
it=snowball/italian_stop nl=snowball/dutch_stop sv=snowball/swedish_stop da=snowball/danish_stop
no=snowball/norwegian_stop fi=snowball/finnish_stop hu=snowball/hungarian_stop ru=snowball/russian_stop
id=snowball/indonesian_stop ro=ro/stopwords tr=tr/stopwords cs=cz/stopwords ca=ca/stopwords lt=lt/stopwords
lv=lv/stopwords el=el/stopwords bg=bg/stopwords ar=ar/stopwords fa=fa/stopwords hi=hi/stopwords
bn=bn/stopwords ta=ta/stopwords th=th/stopwords""";

        static final Set<String> LOOK_ALIKES = Set.copyOf(WordFile.words(Language.class, "english-look-alikes.txt"));

        /** For each function word, the languages that have it. */
        static final Map<String, List<String>> LANGUAGES = new HashMap<>();

        static {
            for (String entry : FROM_LUCENE.split("\\s+", -1)) {
                add(
                        entry.substring(0, 2),
                        WordFile.words(
                                SnowballFilter.class, "/org/apache/lucene/analysis/" + entry.substring(3) + ".txt"));
            }
            WordFile.lines(Language.class, "function-words.txt")
                    .forEach(line -> add(line.get(0), line.subList(1, line.size())));
        }

        private static void add(String language, List<String> words) {
            for (String word : words) {
                List<String> languages = LANGUAGES.computeIfAbsent(Tokens.fold(word), unused -> new ArrayList<>());
                if (!languages.contains(language)) {
                    languages.add(language);
                }
            }
        }

        static List<String> languagesOf(Word word) {
            return LANGUAGES.getOrDefault(word.folded(), List.of());
        }
    }

    /** Those other than English that fit best, if any does. */
    private final List<String> likeliest;

    /** By how many words they beat English. */
    private final double lead;

    private Language(List<String> likeliest, double lead) {
        this.likeliest = likeliest;
        this.lead = lead;
    }

    static Language of(List<Word> words) {
        Map<String, Double> votes = new LinkedHashMap<>();
        Set<String> counted = new HashSet<>();
        double english = 0;
        double accents = 0;
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            boolean name = i > 0 && word.isCapitalised() && !word.written().equals("I");
            if (name || word.script() != UnicodeScript.LATIN || !counted.add(word.folded())) {
                continue;
            }
            boolean inEnglish = !word.hasAccent() && ENGLISH.contains(word.folded());
            english += inEnglish ? 1 : 0;
            accents += !word.hasAccent() ? 0 : hasStrangeLetter(word) ? PER_STRANGE_LETTER : PER_ACCENT;
            // A short last word is often a code, as in "locale es".
            boolean doubtful = !word.hasAccent()
                    && (word.folded().length() == 1
                            || Lists.LOOK_ALIKES.contains(word.folded())
                            || (i == words.size() - 1 && word.folded().length() <= 3));
            double vote = inEnglish ? 1 : doubtful ? 0.5 : word.folded().length() > 3 ? 1.5 : 1;
            Lists.languagesOf(word).forEach(language -> votes.merge(language, vote, Double::sum));
        }
        double most = votes.values().stream().mapToDouble(vote -> vote).max().orElse(0);
        double lead = most - english + (most >= english ? accents : 0);
        return new Language(
                votes.entrySet().stream()
                        .filter(vote -> lead >= ONE_WORD && vote.getValue() == most)
                        .map(Map.Entry::getKey)
                        .toList(),
                lead);
    }

    private static boolean hasStrangeLetter(Word word) {
        return word.written()
                .chars()
                .anyMatch(letter ->
                        letter > '~' && Character.isLowerCase(letter) && BORROWED_LETTERS.indexOf(letter) < 0);
    }

    /** Whether a text in Latin script is plainly in another language than English. */
    public static boolean isNotEnglish(String text) {
        return of(Word.in(text)).lead >= PLAINLY;
    }

    public static boolean saysLittleInEnglish(String token) {
        return ENGLISH.contains(token);
    }

    boolean saysLittle(Word word) {
        List<String> languages = Lists.languagesOf(word);
        return word.script() == UnicodeScript.LATIN
                ? ENGLISH.contains(word.folded()) || languages.stream().anyMatch(likeliest::contains)
                : !languages.isEmpty();
    }

    /** For one thread. None for English, by whose rules the index is stemmed already. */
    Optional<UnaryOperator<String>> stemmer() {
        return likeliest.stream()
                .map(STEMMERS::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Supplier::get)
                .map(stemmer -> word -> {
                    stemmer.setCurrent(word);
                    stemmer.stem();
                    return stemmer.getCurrent();
                });
    }
}
