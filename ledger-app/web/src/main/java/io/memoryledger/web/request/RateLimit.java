package io.memoryledger.web.request;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import java.time.Duration;

/** Gives each key so many requests a second on this node. */
public final class RateLimit {
    private static final int MOST_KEYS = 100_000;

    private final int perSecond;
    private final LoadingCache<Caller, Bucket> buckets;

    public RateLimit(int perSecond) {
        this.perSecond = perSecond;
        this.buckets = Caffeine.newBuilder()
                .maximumSize(MOST_KEYS)
                .executor(Runnable::run)
                .build(caller -> Bucket.builder()
                        .withNanosecondPrecision()
                        .addLimit(limit -> limit.capacity(perSecond).refillGreedy(perSecond, Duration.ofSeconds(1)))
                        .build());
    }

    public void take(Caller caller) {
        if (!buckets.get(caller).tryConsume(1)) {
            throw RefusalCode.RATE_LIMITED.because(
                    "the key is past the limit " + Limit.REQUESTS_PER_SECOND.wire() + ", which is " + perSecond);
        }
    }
}
