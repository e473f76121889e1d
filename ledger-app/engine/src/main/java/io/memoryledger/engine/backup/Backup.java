package io.memoryledger.engine.backup;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.engine.store.CredentialTable;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.LogScan;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.Witness;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import javax.crypto.CipherOutputStream;

/** Streams a running ledger into a backup. It holds up no write, and checks all that it copies. */
public final class Backup {
    /** Where the server offers one. */
    public static final String PATH = "/v1/backup";

    private static final int BUFFER = 1 << 16;
    private static final int IV_DIGITS = 32;
    private static final int MOST_ROUNDS = 50;

    private final LedgerNode node;
    private final Witness witness;

    /** Refuses, before anything is written, while a tenant is not served. */
    public Backup(LedgerNode node) {
        this.node = node;
        witness = node.witness();
        for (Tenant tenant : node.tenants()) {
            try {
                witness.attest(tenant);
            } catch (LedgerException e) {
                throw new LedgerException(e.code(), "tenant " + tenant.id() + " cannot be backed up: " + e.detail(), e);
            }
        }
    }

    /** A failure leaves the stream without its trailer, so that what was written cannot pass for a backup. */
    public void writeTo(OutputStream target) throws IOException {
        BackupFile.Header header = new BackupFile.Header(
                node.settings().clock().instant(),
                witness.verifierKey().format(),
                HexFormat.of().formatHex(node.secret().fingerprint()),
                KeyFolder.newSecret().substring(0, IV_DIGITS));
        MessageDigest digest = Sha256.newDigest();
        DataOutputStream file = new DataOutputStream(new DigestOutputStream(target, digest));
        file.write(BackupFile.FIRST_LINE);
        file.writeUTF(Json.STRICT.writeValueAsString(header));
        GZIPOutputStream packed =
                new GZIPOutputStream(new CipherOutputStream(file, BackupFile.cipher(header, node.secret())), BUFFER);
        BackupRecords.Writer records =
                new BackupRecords.Writer(new DataOutputStream(new BufferedOutputStream(packed, BUFFER)));
        node.tenants().forEach(tenant -> copy(tenant, records));
        records.end();
        records.out().flush();
        packed.finish();
        byte[] checksum = digest.digest();
        target.write(checksum);
        target.write(BackupFile.macOf(checksum, node.secret()));
        target.flush();
    }

    /** Erasures, revocations and rotations delete rows. If one lands meanwhile, the backup goes on to include it. */
    private void copy(Tenant tenant, BackupRecords.Visitor records) {
        LogScan scan = new LogScan(
                tenant.id(),
                finding -> {
                    throw unfit(tenant, finding);
                },
                subtree -> {});
        records.tenant(tenant.id());
        Attestation end = attest(tenant);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            StoredRow.forEach(tenant.events(), scan.head().size(), end.size(), row -> {
                tenant.events().noting(() -> scan.add(row));
                records.event(row);
            });
            Map<String, Hash> keys = new CredentialTable(tenant.events().sql()).of(tenant.row());
            Attestation now = attest(tenant);
            if (tenant.events()
                    .between(end.size(), now.size())
                    .map(RecordedEvent::event)
                    .noneMatch(Backup::deletesRows)) {
                scan.finish();
                if (!scan.endsAt(end.checkpoint())) {
                    throw unfit(tenant, "its events do not hash to its checkpoint");
                }
                keys.forEach(records::key);
                records.checkpoint(end.note());
                return;
            }
            end = now;
        }
        throw RefusalCode.UNAVAILABLE.because(
                "erasures in tenant number " + tenant.row().number() + " keep overtaking the backup; take it again");
    }

    private Attestation attest(Tenant tenant) {
        tenant.catchUp();
        return witness.attest(tenant);
    }

    private static boolean deletesRows(Event event) {
        return event instanceof AuditEvent.ItemsErased
                || event instanceof AccessEvent.KeyRevoked
                || event instanceof AccessEvent.KeyRotated;
    }

    private static LedgerException unfit(Tenant tenant, String finding) {
        tenant.events().noteMismatch(finding);
        return RefusalCode.UNAVAILABLE.because("tenant number " + tenant.row().number()
                + " cannot be backed up, because " + finding + "; 'ledger check' names what differs");
    }
}
