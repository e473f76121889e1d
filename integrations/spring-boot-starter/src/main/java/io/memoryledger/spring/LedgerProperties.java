package io.memoryledger.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code ledger}. {@code spring-configuration-metadata.json} describes each. Blank means unset. */
@ConfigurationProperties(prefix = "ledger", ignoreUnknownFields = false)
record LedgerProperties(
        @Nullable String url,
        @Nullable String key,
        @DefaultValue("1m") Duration timeout,
        @DefaultValue("250ms") Duration pollInterval,
        @Nullable String data,
        @Nullable String keys,
        @Nullable String witness,
        @Nullable Embeddings embeddings,
        @DefaultValue DatabaseProperties database) {

    LedgerProperties {
        url = unlessBlank(url);
        key = unlessBlank(key);
        data = unlessBlank(data);
        keys = unlessBlank(keys);
        witness = unlessBlank(witness);
    }

    enum Embeddings {
        LOCAL,
        OFF
    }

    record DatabaseProperties(
            @Nullable String url,
            @Nullable String username,
            @Nullable String password,
            @DefaultValue("memory_ledger") String schema) {
        DatabaseProperties {
            url = unlessBlank(url);
        }

        @Override
        public String toString() {
            return "DatabaseProperties[" + schema + "]";
        }
    }

    static Duration positive(String setting, Duration value) {
        if (value.isNegative() || value.isZero()) {
            throw new LedgerSettingException(setting, "it must be longer than zero");
        }
        return value;
    }

    /** Leaves the key out of logs. */
    @Override
    public String toString() {
        return "LedgerProperties[" + (url == null ? data : "a server") + "]";
    }

    private static @Nullable String unlessBlank(@Nullable String value) {
        return value == null || value.isBlank() ? null : value.strip();
    }
}
