package io.memoryledger.engine.backup;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.witness.StoredRow;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import javax.crypto.CipherInputStream;
import org.jspecify.annotations.Nullable;

/** What a backup holds, in an order and a layout that owe nothing to either database. */
final class BackupRecords {
    private static final int EVENT = 'E';
    private static final int EVENT_WITH_CONTENT = 'C';
    private static final int TENANT = 'T';
    private static final int KEY = 'K';
    private static final int CHECKPOINT = 'S';
    private static final int END = 'Z';

    /** Gets each tenant's id, then its events, then its keys' hashes, and last its signed checkpoint. */
    interface Visitor {
        void tenant(String id);

        void event(StoredRow row);

        void key(String id, Hash hash);

        void checkpoint(String note);
    }

    private BackupRecords() {}

    static void read(BackupFile file, ServerSecret secret, Visitor visitor) throws IOException {
        try (DataInputStream outer = file.stream();
                DataInputStream in = new DataInputStream(new BufferedInputStream(new GZIPInputStream(
                        new CipherInputStream(outer, BackupFile.cipher(file.readHeader(outer), secret)))))) {
            for (int frame = in.read(); frame != END; frame = in.read()) {
                switch (frame) {
                    case TENANT -> visitor.tenant(in.readUTF());
                    case EVENT -> visitor.event(new StoredRow(bytes(in), null));
                    case EVENT_WITH_CONTENT ->
                        visitor.event(new StoredRow(bytes(in), new StoredRow.Salted(bytes(in), bytes(in))));
                    case KEY -> visitor.key(in.readUTF(), Hash.fromBytes(bytes(in)));
                    case CHECKPOINT -> visitor.checkpoint(in.readUTF());
                    default -> throw file.altered();
                }
            }
        }
    }

    private static byte[] bytes(DataInputStream in) throws IOException {
        return in.readNBytes(in.readInt());
    }

    /** Writes what it is given. A failure is an {@link UncheckedIOException}. */
    record Writer(DataOutputStream out) implements Visitor {

        @Override
        public void tenant(String id) {
            frame(TENANT, id);
        }

        @Override
        public void event(StoredRow row) {
            StoredRow.Salted content = row.content();
            if (content == null) {
                frame(EVENT, null, row.leaf());
            } else {
                frame(EVENT_WITH_CONTENT, null, row.leaf(), content.salt(), content.body());
            }
        }

        @Override
        public void key(String id, Hash hash) {
            frame(KEY, id, hash.bytes());
        }

        @Override
        public void checkpoint(String note) {
            frame(CHECKPOINT, note);
        }

        void end() {
            frame(END, null);
        }

        private void frame(int type, @Nullable String text, byte[]... parts) {
            try {
                out.write(type);
                if (text != null) {
                    out.writeUTF(text);
                }
                for (byte[] part : parts) {
                    out.writeInt(part.length);
                    out.write(part);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
