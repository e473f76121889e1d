package io.memoryledger.engine.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import javax.crypto.Mac;

/**
 * Authenticates a stream block by block, so that nothing altered reaches a parser and no second copy is needed.
 *
 * <p>A block is its length, its bytes, and an HMAC over the previous block's HMAC and those bytes.
 */
final class AuthenticatedStream {
    private static final int BLOCK = 1 << 16;

    private final Mac mac;
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK);
    private byte[] last;

    /** An instance serves one stream. */
    AuthenticatedStream(byte[] key) {
        mac = ServerSecret.hmac(key);
        last = new byte[mac.getMacLength()];
    }

    /** What is written reaches {@code target} when a block is full, or on a flush. */
    OutputStream writing(DataOutputStream target) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; ) {
                    if (!block.hasRemaining()) {
                        flush();
                    }
                    int count = Math.min(length - done, block.remaining());
                    block.put(bytes, offset + done, count);
                    done += count;
                }
            }

            @Override
            public void flush() throws IOException {
                if (block.position() > 0) {
                    target.writeInt(block.position());
                    target.write(block.array(), 0, block.position());
                    target.write(next(block.position()));
                    block.clear();
                }
            }
        };
    }

    /** Reading past the last block fails, so that a cut file cannot pass for a whole one. */
    InputStream reading(DataInputStream source) {
        block.limit(0);
        return new InputStream() {
            @Override
            public int read() throws IOException {
                return Byte.toUnsignedInt(filled(source).get());
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = length == 0 ? 0 : Math.min(length, filled(source).remaining());
                block.get(bytes, offset, count);
                return count;
            }
        };
    }

    private ByteBuffer filled(DataInputStream source) throws IOException {
        if (!block.hasRemaining()) {
            int length = source.readInt();
            if (length < 1 || length > BLOCK) {
                throw new IOException("a block of " + length + " bytes");
            }
            source.readFully(block.array(), 0, length);
            if (!MessageDigest.isEqual(source.readNBytes(last.length), next(length))) {
                throw new IOException("its HMAC does not match");
            }
            block.position(0).limit(length);
        }
        return block;
    }

    private byte[] next(int length) {
        mac.update(last);
        mac.update(block.array(), 0, length);
        last = mac.doFinal();
        return last;
    }
}
