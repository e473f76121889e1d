package io.memoryledger.projections.recall;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.VectorUtil;

/** A text's vector under one model, and then those of a long text's pieces, at one signed byte for each dimension. */
public final class Embedding {
    /** With no word in common and a cosine below this, a memory is plainly unrelated. */
    public static final float RELATED_COSINE = 0.2f;

    /** Stands between the vectors when they are stored. No dimension has this value. */
    private static final byte SEPARATOR = Byte.MIN_VALUE;

    private final String model;
    private final List<byte[]> parts;
    private final double[] lengths;
    private final float relatedCosine;

    /** From the form that {@link #stored()} gave. */
    public Embedding(String model, byte[] stored) {
        this(model, split(stored), RELATED_COSINE);
    }

    private Embedding(String model, List<byte[]> parts, float relatedCosine) {
        this.relatedCosine = relatedCosine;
        this.model = model;
        this.parts = parts;
        this.lengths = parts.stream()
                .mapToDouble(part -> Math.sqrt(VectorUtil.dotProduct(part, part)))
                .toArray();
    }

    public static Embedding of(String model, float[] vector) {
        return of(model, vector, List.of());
    }

    /** Pieces that the model made nothing of are left out. */
    public static Embedding of(String model, float[] vector, List<float[]> pieces) {
        byte[] whole = quantise(vector);
        List<byte[]> parts = new ArrayList<>(List.of(whole));
        pieces.stream()
                .map(Embedding::quantise)
                .filter(piece -> piece.length > 0 && piece.length == whole.length)
                .forEach(parts::add);
        return new Embedding(model, parts, RELATED_COSINE);
    }

    /** Cosines ignore scale, so each vector is stretched to use the whole range of a byte. */
    private static byte[] quantise(float[] vector) {
        float largest = 0;
        for (float value : vector) {
            largest = Math.max(largest, Math.abs(value));
        }
        byte[] bytes = new byte[largest > 0 && Float.isFinite(largest) ? vector.length : 0];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Math.round(vector[i] / largest * Byte.MAX_VALUE);
        }
        return bytes;
    }

    private static List<byte[]> split(byte[] stored) {
        List<byte[]> parts = new ArrayList<>();
        for (int start = 0, end = 0; end <= stored.length; end++) {
            if (end == stored.length || stored[end] == SEPARATOR) {
                parts.add(Arrays.copyOfRange(stored, start, end));
                start = end + 1;
            }
        }
        return parts;
    }

    /** A query's vector whose cosines are stretched so that its model's floor falls on {@link #RELATED_COSINE}. */
    public Embedding calibrated(float modelsFloor) {
        return new Embedding(model, parts, modelsFloor);
    }

    public String model() {
        return model;
    }

    /** The whole text's vector. */
    public byte[] bytes() {
        return parts.get(0).clone();
    }

    public byte[] stored() {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            if (stored.size() > 0) {
                stored.write(SEPARATOR);
            }
            stored.writeBytes(part);
        }
        return stored.toByteArray();
    }

    /** For the index: each part's length as a float, which a search then need not work out, and its bytes. */
    byte[] withLengths() {
        ByteBuffer buffer = ByteBuffer.allocate(parts.size() * (Float.BYTES + dimensions()));
        for (int part = 0; part < parts.size(); part++) {
            buffer.putFloat((float) lengths[part]).put(parts.get(part));
        }
        return buffer.array();
    }

    /** The model made nothing of the text, which is then judged by its words alone. */
    public boolean isEmpty() {
        return dimensions() == 0;
    }

    int dimensions() {
        return parts.get(0).length;
    }

    int parts() {
        return parts.size();
    }

    float cosine(int part, byte[] other, double othersLength) {
        return onTheCommonScale(VectorUtil.dotProduct(parts.get(part), other) / (lengths[part] * othersLength));
    }

    float onTheCommonScale(double cosine) {
        return (float) (1 - (1 - cosine) * (1 - RELATED_COSINE) / (1 - relatedCosine));
    }

    /** For each part, one bit for each dimension, in whole longs. Close vectors agree in most of them. */
    byte[] signs() {
        int width = (dimensions() + Long.SIZE - 1) / Long.SIZE * Long.BYTES;
        byte[] signs = new byte[width * parts.size()];
        for (int part = 0; part < parts.size(); part++) {
            byte[] bytes = parts.get(part);
            for (int i = 0; i < bytes.length; i++) {
                if (bytes[i] > 0) {
                    signs[part * width + i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
                }
            }
        }
        return signs;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Embedding that && model.equals(that.model) && Arrays.equals(stored(), that.stored());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(parts.get(0));
    }
}
