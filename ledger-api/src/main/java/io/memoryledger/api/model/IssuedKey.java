package io.memoryledger.api.model;

/** A key's secret, which is shown this once, with the id of the new key or tenant. */
public record IssuedKey(String id, String key) {
    /** The id of the key itself, which its secret starts with. */
    public String keyId() {
        return key.substring(0, key.indexOf('.'));
    }

    /** Leaves the secret out of logs. */
    @Override
    public String toString() {
        return "IssuedKey[id=" + id + "]";
    }
}
