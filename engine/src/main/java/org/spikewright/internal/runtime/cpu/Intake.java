package org.spikewright.internal.runtime.cpu;

import java.util.Arrays;
import java.util.stream.Stream;

/** Sums the arrivals at one slice of a group: those of this step, and where it sums ahead, those of the coming steps. */
final class Intake {
    /** By channel, a ring of steps, each with {@code 1 << neuronBits} places. So a key plus a step's offset is an index. */
    final long[][] sums;

    final int neuronBits;
    final SpikeRing slice;
    private Inlet[] inlets = {};
    private boolean stale = true;

    Intake(SpikeRing slice, int channels, int steps, int neuronBits, Heap heap) {
        this.slice = slice;
        this.neuronBits = neuronBits;
        sums = Stream.generate(() -> heap.longs(steps << neuronBits))
                .limit(channels)
                .toArray(long[][]::new);
    }

    void add(Inlet inlet) {
        inlets = Arrays.copyOf(inlets, inlets.length + 1);
        inlets[inlets.length - 1] = inlet;
    }

    /** Returns where a step's sums start. */
    int offset(int timeMs) {
        return (timeMs << neuronBits) & (sums[0].length - 1);
    }

    /** Has what was summed ahead made again from the spikes in flight, before the next step. */
    void sumAgain() {
        stale = true;
    }

    /** Completes the sums of a step. */
    void sum(int timeMs) {
        if (stale) {
            stale = false;
            for (long[] channel : sums) {
                Arrays.fill(channel, 0);
            }
            for (Inlet inlet : inlets) {
                if (inlet instanceof DirectInlet direct) {
                    direct.addInFlight(timeMs);
                }
            }
        }
        for (Inlet inlet : inlets) {
            inlet.prepare(timeMs);
        }
        // The last step's place is the next to be filled. Clearing it only now leaves it in the cache for that.
        int last = offset(timeMs - 1);
        for (long[] channel : sums) {
            Arrays.fill(channel, last, last + slice.end - slice.first, 0);
        }
        for (Inlet inlet : inlets) {
            inlet.deliver(timeMs);
        }
    }
}
