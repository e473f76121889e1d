package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A log as a server would keep and export it. */
final class SampleLog {
    static final SigningKey SIGNER = SigningKey.generate("ledger.invalid");
    static final byte[] SALT = new byte[Commitments.SALT_BYTES];

    private final String tenant;
    private final boolean linked;
    private final CompactRange tree = CompactRange.empty();
    private final List<String> lines = new ArrayList<>();
    private String origin;
    private Hash last;

    SampleLog(String tenant, boolean linked) {
        this.tenant = tenant;
        this.linked = linked;
        this.origin = new Origin(tenant, "first").format();
    }

    SampleLog write(String... texts) {
        for (String text : texts) {
            ObjectNode line = append("MemoryWritten", object().put("commitment", Commitments.of(SALT, text)));
            line.putObject("content").put("salt", StrictBase64.encode(SALT)).put("text", text);
            lines.add(line.toString());
        }
        return this;
    }

    SampleLog restoreAs(String logId) {
        lines.add(
                append("LedgerRestored", object().put("previousOrigin", origin)).toString());
        origin = new Origin(tenant, logId).format();
        return this;
    }

    SignedNote checkpoint() {
        return SignedNote.parse(new Checkpoint(origin, tree.size(), tree.root()).sign(SIGNER));
    }

    List<String> export() {
        List<String> export = new ArrayList<>(lines);
        export.add(object().put("checkpoint", checkpoint().format()).toString());
        return export;
    }

    private ObjectNode append(String type, ObjectNode data) {
        ObjectNode line = object().put("sequence", tree.size()).put("type", type);
        line.put("at", "2026-01-02T03:04:05Z").put("actor", "key-1").set("data", data);
        ObjectNode leaf = line.deepCopy().put("tenant", tenant).put("version", 1);
        if (linked && last != null) {
            leaf.put("previous", last.base64());
        }
        byte[] bytes = leaf.toString().getBytes(UTF_8);
        last = Hash.ofLeaf(bytes);
        tree.append(last);
        return line.put("leaf", StrictBase64.encode(bytes));
    }

    private static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }
}
