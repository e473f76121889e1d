package io.memoryledger.core.columns;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All the arrays of one aggregate, in the order of their creation, which is their order in a snapshot. */
public final class Columns {
    private final List<IntColumn> all = new ArrayList<>();

    public IntColumn ints() {
        IntColumn column = new IntColumn();
        all.add(column);
        return column;
    }

    public long heapBytes() {
        return all.stream().mapToLong(IntColumn::heapBytes).sum();
    }

    /** The columns as they are now, at the cost of their page tables alone. */
    public Columns freeze() {
        Columns copy = new Columns();
        all.forEach(column -> copy.all.add(column.freeze()));
        return copy;
    }

    public void writeTo(DataOutputStream out) throws IOException {
        out.writeInt(all.size());
        for (IntColumn column : all) {
            column.writeTo(out);
        }
    }

    public void readFrom(DataInputStream in) throws IOException {
        int count = in.readInt();
        if (count != all.size()) {
            throw new IOException("expected " + all.size() + " columns, found " + count);
        }
        for (IntColumn column : all) {
            column.readFrom(in);
        }
    }
}
