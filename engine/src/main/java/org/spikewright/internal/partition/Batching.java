package org.spikewright.internal.partition;

import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;

/** A {@link Plan}'s steps between two collections of what was recorded, and the steps of spikes that it keeps. */
record Batching(int batchMs, int historyMs) {
    /** More would save a GPU nothing and delay a pause. */
    private static final int LONGEST_WITH_GPU_MS = 256;

    /** More would push a small network's past spikes out of the cache. */
    private static final int LONGEST_ON_CPU_MS = 64;

    private static final double BATCH_BYTES = 32 << 20;

    static Batching of(CompiledNetwork network, boolean withGpu) {
        double rowBytes =
                4.0 * network.groups().stream().mapToLong(CompiledGroup::tiles).sum();
        int longestMs = withGpu ? LONGEST_WITH_GPU_MS : LONGEST_ON_CPU_MS;
        int batchMs = Integer.highestOneBit((int) Math.max(4, Math.min(longestMs, BATCH_BYTES / rowBytes)));
        // A sender may be two batches ahead of the oldest copy that a GPU has yet to make.
        int batches = withGpu ? 3 : 1;
        return new Batching(batchMs, Footprint.ringSlots(network.maxDelayMs() + batches * batchMs + 2));
    }
}
