package io.memoryledger.server.imports;

import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.block.AbstractBlockParser;
import org.commonmark.parser.block.BlockContinue;
import org.commonmark.parser.block.BlockStart;
import org.commonmark.parser.block.MatchedBlockParser;
import org.commonmark.parser.block.ParserState;
import org.jspecify.annotations.Nullable;

/** Reads a line of only {@code §}, with which some agents divide their entries, as a rule across the page. */
final class EntryDivider extends AbstractBlockParser {
    private static final Pattern LINE = Pattern.compile("\\h*+§++\\h*+");

    private final ThematicBreak block = new ThematicBreak();

    static @Nullable BlockStart tryStart(ParserState state, MatchedBlockParser unused) {
        CharSequence line = state.getLine().getContent();
        return LINE.matcher(line).matches()
                ? BlockStart.of(new EntryDivider()).atIndex(line.length())
                : BlockStart.none();
    }

    @Override
    public Block getBlock() {
        return block;
    }

    @Override
    public @Nullable BlockContinue tryContinue(ParserState state) {
        return BlockContinue.none();
    }
}
