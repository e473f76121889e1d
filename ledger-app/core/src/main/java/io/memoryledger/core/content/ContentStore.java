package io.memoryledger.core.content;

import java.util.List;

/** Content that is written in the transaction of its events. Reads see what that transaction has put and erased. */
public interface ContentStore extends Contents {
    void put(long sequence, byte[] salt, String json);

    void erase(List<Long> sequences);
}
