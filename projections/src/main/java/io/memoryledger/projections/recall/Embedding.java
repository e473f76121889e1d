package io.memoryledger.projections.recall;

import java.util.Arrays;
import org.apache.lucene.util.VectorUtil;

/** A text's vector under one model, at one signed byte for each dimension. */
public final class Embedding {
    /** With no word in common and a cosine below this, a memory is plainly unrelated. */
    public static final float RELATED_COSINE = 0.2f;

    private final String model;
    private final byte[] bytes;
    private final int squaredLength;
    private final float relatedCosine;

    /** From the form that {@link #bytes()} gave. */
    public Embedding(String model, byte[] bytes) {
        this(model, bytes, RELATED_COSINE);
    }

    private Embedding(String model, byte[] bytes, float relatedCosine) {
        this.relatedCosine = relatedCosine;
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

    /** A query's vector whose cosines are stretched so that its model's floor falls on {@link #RELATED_COSINE}. */
    public Embedding calibrated(float modelsFloor) {
        return new Embedding(model, bytes, modelsFloor);
    }

    public String model() {
        return model;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    /** The model made nothing of the text, which is then judged by its words alone. */
    public boolean isEmpty() {
        return bytes.length == 0;
    }

    int dimensions() {
        return bytes.length;
    }

    float cosine(byte[] other) {
        double lengths = Math.sqrt((double) squaredLength * VectorUtil.dotProduct(other, other));
        double distance = 1 - VectorUtil.dotProduct(bytes, other) / lengths;
        return (float) (1 - distance * (1 - RELATED_COSINE) / (1 - relatedCosine));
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
