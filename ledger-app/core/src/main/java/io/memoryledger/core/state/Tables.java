package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.Counter;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.columns.Ints;
import io.memoryledger.core.columns.Links;
import io.memoryledger.core.columns.Longs;
import io.memoryledger.core.columns.Names;

/** The layout of the state. Any change to it, or to what the fold puts in it, needs a new {@link Snapshot#VERSION}. */
final class Tables {
    final Columns columns = new Columns();
    final Counter events = new Counter(columns);

    /** Subjects, channels, key ids, transforms, fact keys and action names. */
    final Names labels = new Names(columns);

    final ItemTable items = new ItemTable();
    final MemoryTable memories = new MemoryTable();
    final SourceTable sources = new SourceTable();
    final RevisionTable revisions = new RevisionTable();
    final SessionTable sessions = new SessionTable();
    final StepTable steps = new StepTable();
    final ChangeTable changes = new ChangeTable();
    final ActionTable actions = new ActionTable();

    /** The nodes of the lineage graph: memories and revisions of sources. */
    final class ItemTable {
        final Counter rows = new Counter(columns);
        /** A memory's row, or the negated row of a revision. */
        final Ints detail = columns.ints();

        final Ints sequence = columns.ints();
        final Longs at = new Longs(columns);
        /** The step at which a session wrote or produced it. */
        final Ints step = columns.ints();

        final Longs fingerprint = new Longs(columns);
        final HashIndex byFingerprint = new HashIndex(columns);
        final Ints quarantines = columns.ints();
        final Ints suspicions = columns.ints();
        final Ints erased = columns.ints();
        final Links children = new Links(columns);
        final Links parents = new Links(columns);
        final Links sightings = new Links(columns);
    }

    final class MemoryTable {
        final Names ids = new Names(columns);
        final Ints item = columns.ints();
        final Ints kind = columns.ints();
        final Ints subject = columns.ints();
        final Ints review = columns.ints();
        final Ints workspace = columns.ints();
        final Ints factKey = columns.ints();
        final Longs factValue = new Longs(columns);
        final Ints transform = columns.ints();
        final Ints supersedes = columns.ints();
        final Ints expires = columns.ints();
        final Longs expirySecond = new Longs(columns);
        final Ints expiryNano = columns.ints();
        final Longs digest = new Longs(columns);
        final HashIndex byDigest = new HashIndex(columns);
        final Links declaredParents = new Links(columns);
        final Links origins = new Links(columns);
        final Links changes = new Links(columns);
        final Links byTransform = new Links(columns);
        final Links bySubject = new Links(columns);
    }

    final class SourceTable {
        final Names ids = new Names(columns);
        final Ints subject = columns.ints();
        final Ints producer = columns.ints();
        final Ints newest = columns.ints();
        final Ints tombstones = columns.ints();
        final Ints erased = columns.ints();
        final Ints heldRevisions = columns.ints();
        final Links facts = new Links(columns);
        final Links bySubject = new Links(columns);
    }

    final class RevisionTable {
        final Counter rows = new Counter(columns);
        final Ints item = columns.ints();
        final Ints source = columns.ints();
        final Ints number = columns.ints();
        final HashIndex byNumber = new HashIndex(columns);
        final Ints channel = columns.ints();
        final Ints registrar = columns.ints();
        final Ints vouched = columns.ints();
        final Ints imported = columns.ints();
        final Longs digest = new Longs(columns);
        final Links byChannel = new Links(columns);
        final Links byRegistrar = new Links(columns);
    }

    final class SessionTable {
        final Names ids = new Names(columns);
        final Ints subject = columns.ints();
        final Ints key = columns.ints();
        final Ints purpose = columns.ints();
        final Ints sequence = columns.ints();
        final Ints closed = columns.ints();
        final Ints firstStep = columns.ints();
        final Ints lastStep = columns.ints();
        final Links records = new Links(columns);
        /** The steps of earlier sessions at which this one continued them. */
        final Links inherited = new Links(columns);

        final Links bySubject = new Links(columns);
        final Links byKey = new Links(columns);
    }

    /** What sessions did, in order. An item is exposed to the steps before its own, so no list is ever copied. */
    final class StepTable {
        final Counter rows = new Counter(columns);
        final Ints session = columns.ints();
        final Ints kind = columns.ints();
        final Ints target = columns.ints();
        final Ints sequence = columns.ints();
        final Ints next = columns.ints();
        final HashIndex bySighting = new HashIndex(columns);
    }

    /** Retractions and supersessions. */
    final class ChangeTable {
        final Counter rows = new Counter(columns);
        final Ints memory = columns.ints();
        /** The item that superseded it, or 0 for a retraction. */
        final Ints successor = columns.ints();

        final Ints session = columns.ints();
        final Ints sequence = columns.ints();
        final Ints undoings = columns.ints();
        final Ints overruled = columns.ints();
    }

    final class ActionTable {
        final Names ids = new Names(columns);
        /** Session and ref together; each action has one, so the rows agree. */
        final Names refs = new Names(columns);

        final Ints session = columns.ints();
        final Ints name = columns.ints();
        final Longs digest = new Longs(columns);
        final Ints decision = columns.ints();
        final Ints reason = columns.ints();
        final Ints everAllowed = columns.ints();
        final Longs approvedAt = new Longs(columns);
        final Ints rejected = columns.ints();
        final Ints outcome = columns.ints();
        final Links asks = new Links(columns);
        final Links followUps = new Links(columns);
    }
}
