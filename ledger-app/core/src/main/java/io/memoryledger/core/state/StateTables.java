package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.Counter;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.columns.LongColumn;
import io.memoryledger.core.columns.StringColumn;

/** The layout of the state. Any change to it, or to what the fold puts in it, needs a new {@link Snapshot#VERSION}. */
final class StateTables {
    final Columns columns = new Columns();
    final Counter events = new Counter(columns);

    /** Subjects, channels, key ids, transforms, fact keys and action names. */
    final StringColumn labels = new StringColumn(columns);

    final SubjectTable subjects = new SubjectTable();
    final ItemTable items = new ItemTable();
    final MemoryTable memories = new MemoryTable();
    final SourceTable sources = new SourceTable();
    final RevisionTable revisions = new RevisionTable();
    final SessionTable sessions = new SessionTable();
    final StepTable steps = new StepTable();
    final ChangeTable changes = new ChangeTable();
    final ActionTable actions = new ActionTable();
    final LeadTable leads = new LeadTable(columns);
    final ConversationTables conversations = new ConversationTables(columns);
    final RemarkTable remarks = new RemarkTable();
    final ErasedTable erasures = new ErasedTable();
    final JobTable jobs = new JobTable(columns);

    /** Pseudonyms, and the ids that the first release stored in the clear. */
    final class SubjectTable {
        final StringColumn names = new StringColumn(columns);

        /** For the pseudonym of an id in the clear, that id's row. */
        final IntColumn handle = columns.ints();

        final StringColumn idHashes = new StringColumn(columns);
        final IntColumn byIdHash = columns.ints();
        final IntColumn erased = columns.ints();
        /** The sequence of the latest erasure of the subject, even if they have been served since. */
        final IntColumn lastErasure = columns.ints();

        final IntListColumn namings = new IntListColumn(columns);
    }

    /** The nodes of the lineage graph: memories and revisions of sources. */
    final class ItemTable {
        final Counter rows = new Counter(columns);
        /** A memory's row, or the negated row of a revision. */
        final IntColumn detail = columns.ints();

        final IntColumn sequence = columns.ints();
        final LongColumn at = new LongColumn(columns);
        /** The step at which a session wrote or produced it. */
        final IntColumn step = columns.ints();

        final LongColumn fingerprint = new LongColumn(columns);
        final HashIndex byFingerprint = new HashIndex(columns);
        final IntColumn quarantines = columns.ints();
        final IntColumn suspicions = columns.ints();
        /** The sequence of its erasure. */
        final IntColumn erased = columns.ints();

        final IntListColumn children = new IntListColumn(columns);
        final IntListColumn parents = new IntListColumn(columns);
        final IntListColumn sightings = new IntListColumn(columns);

        /** The rows of the supersessions in which it is the successor. */
        final IntListColumn supersessions = new IntListColumn(columns);
    }

    final class MemoryTable {
        final StringColumn ids = new StringColumn(columns);
        final IntColumn item = columns.ints();
        final IntColumn kind = columns.ints();
        final IntColumn subject = columns.ints();
        final IntColumn review = columns.ints();
        final IntColumn workspace = columns.ints();
        /** The rows of the memories that were ever approved for the workspace, in that order. */
        final IntColumn widened = columns.ints();

        final Counter widenings = new Counter(columns);
        final IntColumn factKey = columns.ints();
        final LongColumn factValue = new LongColumn(columns);
        final IntColumn transform = columns.ints();
        final IntColumn supersedes = columns.ints();
        final IntColumn expires = columns.ints();
        final LongColumn expirySecond = new LongColumn(columns);
        final IntColumn expiryNano = columns.ints();
        final LongColumn digest = new LongColumn(columns);
        final HashIndex byDigest = new HashIndex(columns);
        final IntListColumn supersededTwins = new IntListColumn(columns);
        final IntListColumn declaredParents = new IntListColumn(columns);
        final IntListColumn origins = new IntListColumn(columns);
        final IntListColumn changes = new IntListColumn(columns);
        final IntListColumn byTransform = new IntListColumn(columns);
        final IntListColumn bySubject = new IntListColumn(columns);
    }

    final class SourceTable {
        final StringColumn ids = new StringColumn(columns);
        final IntColumn subject = columns.ints();
        final IntColumn producer = columns.ints();
        final IntColumn newest = columns.ints();
        final IntColumn tombstones = columns.ints();
        final IntColumn erased = columns.ints();
        final IntColumn heldRevisions = columns.ints();
        final IntListColumn facts = new IntListColumn(columns);
        final IntListColumn bySubject = new IntListColumn(columns);
    }

    final class RevisionTable {
        final Counter rows = new Counter(columns);
        final IntColumn item = columns.ints();
        final IntColumn source = columns.ints();
        final IntColumn number = columns.ints();
        final HashIndex byNumber = new HashIndex(columns);
        final IntColumn channel = columns.ints();
        final IntColumn registrar = columns.ints();
        final IntColumn vouched = columns.ints();
        final IntColumn imported = columns.ints();
        final LongColumn digest = new LongColumn(columns);
        final IntListColumn byChannel = new IntListColumn(columns);
        final IntListColumn byRegistrar = new IntListColumn(columns);
    }

    final class SessionTable {
        final StringColumn ids = new StringColumn(columns);
        final IntColumn subject = columns.ints();
        final IntColumn key = columns.ints();
        final IntColumn purpose = columns.ints();
        final IntColumn sequence = columns.ints();
        final IntColumn closed = columns.ints();
        final IntColumn firstStep = columns.ints();
        final IntColumn lastStep = columns.ints();
        final IntListColumn records = new IntListColumn(columns);
        /** The steps of earlier sessions at which this one continued them. */
        final IntListColumn inherited = new IntListColumn(columns);

        final IntListColumn bySubject = new IntListColumn(columns);
        final IntListColumn byKey = new IntListColumn(columns);
    }

    /** What sessions did, in order. An item is exposed to the steps before its own, so no list is ever copied. */
    final class StepTable {
        final Counter rows = new Counter(columns);
        final IntColumn session = columns.ints();
        final IntColumn kind = columns.ints();
        final IntColumn target = columns.ints();
        final IntColumn sequence = columns.ints();
        final IntColumn next = columns.ints();
        /** For a recall, its time in unsigned seconds. Its target is the key's label. */
        final IntColumn recalledAt = columns.ints();

        final HashIndex bySighting = new HashIndex(columns);
    }

    /** Retractions and supersessions. */
    final class ChangeTable {
        final Counter rows = new Counter(columns);
        final IntColumn memory = columns.ints();
        /** The item that superseded it, or 0 for a retraction. */
        final IntColumn successor = columns.ints();

        final IntColumn session = columns.ints();
        final IntColumn sequence = columns.ints();

        /** Counts calls, so the rows that one call made share it. */
        final IntColumn number = columns.ints();

        final IntColumn questionings = columns.ints();
        final IntColumn undoings = columns.ints();
        final IntColumn overruled = columns.ints();
    }

    final class ActionTable {
        final StringColumn ids = new StringColumn(columns);
        /** Session and ref together; each action has one, so the rows agree. */
        final StringColumn refs = new StringColumn(columns);

        final IntColumn session = columns.ints();
        final IntColumn name = columns.ints();
        final LongColumn digest = new LongColumn(columns);
        final HashIndex bySessionAndDigest = new HashIndex(columns);
        final IntColumn decision = columns.ints();
        final IntColumn reason = columns.ints();
        final IntColumn everAllowed = columns.ints();
        final LongColumn approvedAt = new LongColumn(columns);
        final IntColumn rejected = columns.ints();
        final IntColumn outcome = columns.ints();
        final IntListColumn asks = new IntListColumn(columns);
        final IntListColumn followUps = new IntListColumn(columns);
    }

    /** By the sequence of the remark's event. */
    final class RemarkTable {
        final IntColumn type = columns.ints();
        /** The row of its session or action, or else the label of its key or incident. */
        final IntColumn owner = columns.ints();
    }

    /** What is remembered of erased texts. */
    final class ErasedTable {
        /** By the sequence of the erasure. */
        final IntListColumn quotedIn = new IntListColumn(columns);

        final Counter bars = new Counter(columns);
        final LongColumn barredImport = new LongColumn(columns);
        final HashIndex byBarredImport = new HashIndex(columns);
        /** By bar: the sequence of its erasure. */
        final IntColumn barredAt = columns.ints();
    }
}
