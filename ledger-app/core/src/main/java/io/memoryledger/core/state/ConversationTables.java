package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.Counter;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.columns.LongColumn;

/** The part of the state's layout that is about conversations. */
final class ConversationTables {
    final Counter rows;
    final LongColumn digest;
    final HashIndex byDigest;
    final IntColumn session;
    final IntColumn lastMessage;

    /** For a standing conversation, the rows of what its own searches returned. */
    final IntListColumn results;

    final IntColumn ofSession;
    /** By session: the message with which a context ends. */
    final IntColumn lastOfContext;
    /** By session: the sequence of the event beside which the conversation's name is stored. */
    final IntColumn naming;

    /** By session: the sequence of the latest step that a call in the conversation made. */
    final IntColumn activeAt;

    /** By label: what a key wrote in conversations, whose sessions belong to no key. */
    final IntListColumn memoriesByWriter;
    /** By memory: the key that wrote it, if that was in a conversation. */
    final IntColumn writer;
    /** By action: the keys that asked, if that was in a conversation. */
    final IntListColumn askers;
    /** By label: how many of a subject's memories are withheld. */
    final IntColumn withheld;
    /** By session: how many holds there are on what it has seen, so that a clean one asks no incident. */
    final IntColumn holdsSeen;

    /** By session: the sessions of the conversations that it continues. */
    final IntListColumn continued;

    final MessageTable messages;
    final ResultTable returned;

    ConversationTables(Columns columns) {
        rows = new Counter(columns);
        digest = new LongColumn(columns);
        byDigest = new HashIndex(columns);
        session = columns.ints();
        lastMessage = columns.ints();
        results = new IntListColumn(columns);
        ofSession = columns.ints();
        lastOfContext = columns.ints();
        naming = columns.ints();
        activeAt = columns.ints();
        memoriesByWriter = new IntListColumn(columns);
        writer = columns.ints();
        askers = new IntListColumn(columns);
        withheld = columns.ints();
        holdsSeen = columns.ints();
        continued = new IntListColumn(columns);
        messages = new MessageTable(columns);
        returned = new ResultTable(columns);
    }

    /** Messages form a tree, since a host may edit one or have a reply made again. */
    static final class MessageTable {
        final Counter rows;
        final IntColumn item;
        final IntColumn ofItem;
        final IntColumn follows;
        final IntColumn captured;
        final LongColumn digest;
        final HashIndex byDigest;
        /** By the digest plus the row that it follows. */
        final HashIndex byPlace;

        final LongColumn words;
        final HashIndex byWords;
        final LongColumn call;
        final HashIndex byCall;
        final IntColumn tool;
        final IntColumn action;
        /** The session of the newest context that has ended with it. */
        final IntColumn context;
        /** The newest reply that a context has made straight after it. */
        final IntColumn reply;

        MessageTable(Columns columns) {
            rows = new Counter(columns);
            item = columns.ints();
            ofItem = columns.ints();
            follows = columns.ints();
            captured = columns.ints();
            digest = new LongColumn(columns);
            byDigest = new HashIndex(columns);
            byPlace = new HashIndex(columns);
            words = new LongColumn(columns);
            byWords = new HashIndex(columns);
            call = new LongColumn(columns);
            byCall = new HashIndex(columns);
            tool = columns.ints();
            action = columns.ints();
            context = columns.ints();
            reply = columns.ints();
        }
    }

    /** One row for each memory that an unnamed search returned. */
    static final class ResultTable {
        final Counter rows;
        final IntColumn item;
        final IntColumn sequence;
        final LongColumn at;

        ResultTable(Columns columns) {
            rows = new Counter(columns);
            item = columns.ints();
            sequence = columns.ints();
            at = new LongColumn(columns);
        }
    }
}
