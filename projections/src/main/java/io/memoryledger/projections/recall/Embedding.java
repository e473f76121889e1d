package io.memoryledger.projections.recall;

import java.util.Arrays;
import org.apache.lucene.util.VectorUtil;

/** A text's vector under one model, at one signed byte for each dimension. */
public final class Embedding {
    private final String model;
    private final byte[] bytes;
    private final int squaredLength;

    /** From the form that {@link #bytes()} gave. */
    public Embedding(String model, byte[] bytes) {
        this.model = model;
        this.bytes = bytes.clone();
        this.squaredLength = VectorUtil.dotProduct(bytes, bytes);
    }

    /** Cosines ignore scale, so each vector is stretched to use the whole range of a byte. */
    public static Embedding of(String model, float[] vector) {
        float largest = 0;
        for (float value : vector) {
            largest = Math.max(largest, Math.abs(value));
        }
        byte[] bytes = new byte[largest > 0 && Float.isFinite(largest) ? vector.length : 0];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Math.round(vector[i] / largest * Byte.MAX_VALUE);
        }
        return new Embedding(model, bytes);
    }

    public String model() {
        return model;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** The model made nothing of the text, which is then judged by its words alone. */
    boolean isEmpty() {
        return bytes.length == 0;
    }

    int dimensions() {
        return bytes.length;
    }

    float cosine(byte[] other) {
        double lengths = Math.sqrt((double) squaredLength * VectorUtil.dotProduct(other, other));
        return (float) (VectorUtil.dotProduct(bytes, other) / lengths);
    }

    /** One bit for each dimension, in whole longs. Close vectors agree in most of them. */
    byte[] signs() {
        byte[] signs = new byte[(bytes.length + Long.SIZE - 1) / Long.SIZE * Long.BYTES];
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] > 0) {
                signs[i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
            }
        }
        return signs;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Embedding that && model.equals(that.model) && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
