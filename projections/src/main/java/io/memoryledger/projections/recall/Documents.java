package io.memoryledger.projections.recall;

import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.content.TextComparison;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * How a memory is laid out in Lucene. Every word is prefixed with its owner, a subject or the workspace, so a search
 * never walks another subject's postings, and a word is as rare as it is for that subject. No text is stored.
 */
final class Documents {
    /** Raise it when this layout or {@link Words} changes: older indexes are then rebuilt. */
    static final String FORMAT = "5";

    static final String WORKSPACE = "*";

    static final String ID = "id";
    static final String ORDINAL = "ordinal";
    static final String WORDS = "words";
    static final String SESSION = "session";
    static final String MESSAGE = "message";
    static final String DATE = "date";
    static final String SKETCH = "sketch";
    static final String TEXT_HASH = "textHash";
    static final String SPACES = "spaces";
    static final String VECTOR = "vector";
    static final String SIGNS = "signs";
    static final String MODEL = "model";

    static final String LABEL = "label";
    static final String SEQUENCE = "sequence";

    private static final FieldType COUNTED = new FieldType();

    static {
        COUNTED.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
        COUNTED.freeze();
    }

    private Documents() {}

    static String ownerKey(String subject) {
        return Hashes.key(subject);
    }

    static Term byId(String id) {
        return new Term(ID, id);
    }

    static Term byOwner(String owner) {
        return new Term(LABEL, owner);
    }

    /** The owner's facts and approved memories. */
    static Term vouchedOf(String owner) {
        return new Term(LABEL, owner + " vouched");
    }

    static Term byWord(String owner, String word) {
        return new Term(WORDS, owner + word);
    }

    static Term byKind(String kind) {
        return new Term(LABEL, "kind:" + kind);
    }

    static Term byTag(String tag) {
        return new Term(LABEL, "tag:" + Hashes.key(tag));
    }

    /** Has been put to this model, even if the model made nothing of it. */
    static Term byModel(String model) {
        return new Term(LABEL, "model:" + Hashes.key(model));
    }

    /** Has a vector that can be compared with this one. */
    static Term byVectorLike(String owner, Embedding embedding) {
        return new Term(LABEL, owner + ":" + space(embedding));
    }

    /** Whether a label is one of the two that come with a vector. No owner's key holds a colon. */
    static boolean isVectorLabel(String label) {
        return label.contains(":") && !label.startsWith("kind:") && !label.startsWith("tag:");
    }

    static long space(Embedding embedding) {
        return Hashes.number(embedding.model() + ":" + embedding.dimensions());
    }

    /** Saturates, so that a bound in any century is still a bound. */
    static long nanos(Instant time) {
        return TimeUnit.NANOSECONDS.convert(Duration.ofSeconds(time.getEpochSecond(), time.getNano()));
    }

    static Document of(IndexedMemory memory, @Nullable Embedding embedding) {
        String owner = memory.workspace() ? WORKSPACE : ownerKey(memory.subject());
        String normalised = TextComparison.normalise(memory.text());
        Document document = new Document();
        label(document, byId(memory.id()));
        List<String> terms = Words.ofMemory(normalised);
        document.add(new BinaryDocValuesField(SKETCH, new WordSketch(terms).stored()));
        MemoryLabels.topics(memory.tags())
                .forEach(topic -> terms.addAll(Words.ofMemory(TextComparison.normalise(topic))));
        document.add(new Field(WORDS, new Prefixed(owner, terms), COUNTED));
        if (memory.vouched()) {
            label(document, vouchedOf(owner));
        }
        label(document, byOwner(owner));
        label(document, byKind(memory.kind()));
        memory.tags().forEach(tag -> label(document, byTag(tag)));
        document.add(new BinaryDocValuesField(ID, new BytesRef(memory.id())));
        document.add(new NumericDocValuesField(ORDINAL, memory.ordinal()));
        document.add(new NumericDocValuesField(SEQUENCE, memory.sequence()));
        document.add(new NumericDocValuesField(SESSION, Hashes.number(memory.session())));
        document.add(new NumericDocValuesField(DATE, nanos(memory.date())));
        document.add(new NumericDocValuesField(TEXT_HASH, Hashes.number(normalised)));
        List<String> spaces = MemoryLabels.spaces(memory.tags());
        if (!spaces.isEmpty()) {
            document.add(new NumericDocValuesField(SPACES, Hashes.number(String.join("\0", spaces))));
        }
        if (memory.message() != null) {
            document.add(new NumericDocValuesField(MESSAGE, Hashes.number(memory.message())));
        }
        if (embedding != null) {
            label(document, byModel(embedding.model()));
        }
        if (embedding != null && !embedding.isEmpty()) {
            label(document, byVectorLike(owner, embedding));
            document.add(new NumericDocValuesField(MODEL, space(embedding)));
            document.add(new BinaryDocValuesField(VECTOR, new BytesRef(embedding.withLengths())));
            document.add(new BinaryDocValuesField(SIGNS, new BytesRef(embedding.signs())));
        }
        return document;
    }

    static String idOf(List<LeafReaderContext> leaves, int doc) throws IOException {
        LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(doc, leaves));
        BinaryDocValues ids = DocValues.getBinary(leaf.reader(), ID);
        ids.advanceExact(doc - leaf.docBase);
        return ids.binaryValue().utf8ToString();
    }

    private static void label(Document document, Term label) {
        document.add(new StringField(label.field(), label.bytes(), Field.Store.NO));
    }

    private static final class Prefixed extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final String owner;
        private final Iterator<String> words;

        Prefixed(String owner, List<String> words) {
            this.owner = owner;
            this.words = words.iterator();
        }

        @Override
        public boolean incrementToken() {
            if (!words.hasNext()) {
                return false;
            }
            clearAttributes();
            term.append(owner).append(words.next());
            return true;
        }
    }
}
