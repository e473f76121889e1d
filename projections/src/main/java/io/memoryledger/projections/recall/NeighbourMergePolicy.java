package io.memoryledger.projections.recall;

import java.util.List;
import java.util.Set;
import org.apache.lucene.index.LogByteSizeMergePolicy;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfos;

/** Merging only neighbours keeps documents in the order of writing, which searches use to skip old ones. */
final class NeighbourMergePolicy extends LogByteSizeMergePolicy {
    /** A query looks each word up in each segment, and Lucene's usual ten would leave about twice as many. */
    private static final int SEGMENTS_PER_MERGE = 4;

    private volatile Set<String> toRewrite = Set.of();

    NeighbourMergePolicy() {
        setMinMergeMB(0.05);
        setMergeFactor(SEGMENTS_PER_MERGE);
        setNoCFSRatio(1);
    }

    /** Names the segments that a forced merge rewrites. Nearly all have deletions, since a vector replaces its document. */
    void choose(Set<String> segments) {
        toRewrite = segments;
    }

    @Override
    public MergeSpecification findForcedDeletesMerges(SegmentInfos segments, MergeContext context) {
        MergeSpecification merges = new MergeSpecification();
        for (SegmentCommitInfo segment : segments) {
            if (toRewrite.contains(segment.info.name)
                    && !context.getMergingSegments().contains(segment)) {
                merges.add(new OneMerge(List.of(segment)));
            }
        }
        return merges;
    }
}
