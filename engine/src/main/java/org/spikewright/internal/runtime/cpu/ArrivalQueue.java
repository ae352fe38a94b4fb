package org.spikewright.internal.runtime.cpu;

import java.util.Arrays;
import org.spikewright.internal.compile.SynapseGenerator;
import org.spikewright.internal.partition.CpuLayout;

/**
 * For each coming step, an entry for each synapse that a spike will reach in it, with a factor where it needs one. One
 * thread writes it, in a lane for each reader.
 *
 * <p>The entries of a lane and step lie in a chain of chunks. A chunk is used again as soon as its step is over, so the
 * queue takes no more of the cache than the arrivals in flight do.
 */
final class ArrivalQueue {
    static final int NONE = -1;

    /** Unused words around the cursors, which must not share a cache line with what another thread reads. */
    private static final int MARGIN = 16;

    private final int span;
    private final int lanes;
    private final int chunkBits;
    /** Where the next entry goes, by lane and steps to wait. A chunk that fills up is followed by a new one at once. */
    private final int[] cursors;

    // One of these two holds the entries, and the other is empty.
    private int[] bare = {};
    private long[] paired = {};

    /** For a chunk in use, the one before it in its chain. For a free one, the next free one. */
    private int[] links;

    private int firstFree;
    private int freeChunks;

    ArrivalQueue(CpuLayout.Queue shape, Heap heap) {
        span = shape.span();
        lanes = shape.lanes();
        chunkBits = Integer.numberOfTrailingZeros(shape.chunkEntries());
        cursors = new int[lanes * span + 2 * MARGIN];
        links = new int[shape.chunks()];
        heap.count(shape.bytes());
        clear(shape.withFactors());
    }

    /** Returns the cursor of a lane's entries that are due now. */
    private int due(int lane) {
        return MARGIN + lane * span;
    }

    /** Empties it, for entries that have a factor each or have none. */
    void clear(boolean withFactors) {
        resize(withFactors, links.length);
        firstFree = NONE;
        freeChunks = 0;
        freeFrom(0);
        for (int cursor = due(0); cursor < due(lanes); cursor++) {
            cursors[cursor] = open(NONE);
        }
    }

    private void resize(boolean withFactors, int chunks) {
        if ((withFactors ? paired.length : bare.length) != chunks << chunkBits) {
            bare = Arrays.copyOf(bare, withFactors ? 0 : chunks << chunkBits);
            paired = Arrays.copyOf(paired, withFactors ? chunks << chunkBits : 0);
            links = Arrays.copyOf(links, chunks);
        }
    }

    private void freeFrom(int firstChunk) {
        for (int chunk = links.length - 1; chunk >= firstChunk; chunk--) {
            free(chunk);
        }
    }

    private void free(int chunk) {
        links[chunk] = firstFree;
        firstFree = chunk;
        freeChunks++;
    }

    /** Returns the start of a new chunk that follows another. */
    private int open(int earlierChunk) {
        int chunk = firstFree;
        firstFree = links[chunk];
        freeChunks--;
        links[chunk] = earlierChunk;
        return start(chunk);
    }

    /** Moves on by a step, and drops the entries that were due. */
    void advance() {
        for (int lane = 0; lane < lanes; lane++) {
            for (int chunk = lastDue(lane), earlier; chunk != NONE; chunk = earlier) {
                earlier = before(chunk);
                free(chunk);
            }
            System.arraycopy(cursors, due(lane) + 1, cursors, due(lane), span - 1);
            cursors[due(lane) + span - 1] = open(NONE);
        }
    }

    /** Makes room for so many entries, before they are added. */
    void reserve(int entries) {
        long missing = (long) (entries >> chunkBits) + Math.min(entries, lanes * span) - freeChunks;
        if (missing > 0) {
            int had = links.length;
            long most = SynapseGenerator.MAX_SYNAPSES >> chunkBits;
            if (had + missing > most) {
                throw new OutOfMemoryError("Too many spikes are in flight.");
            }
            resize(!isBare(), (int) Math.min(most, (had + missing) * 3 / 2));
            freeFrom(had);
        }
    }

    /** Returns a cursor that has moved on to {@code at}, or to a new chunk where that is the end of one. */
    private int onward(int at, int chunkMask) {
        return (at & chunkMask) == 0 ? open((at >>> chunkBits) - 1) : at;
    }

    /** Queues the targets of a stretch of synapses, each to wait for its lag. */
    void addTargets(int lane, SynapseRows synapses, int from, int to) {
        int[] keys = synapses.keys;
        int[] all = bare;
        int[] next = cursors;
        int due = due(lane);
        int chunkMask = (1 << chunkBits) - 1;
        for (int i = from; i < to; i++) {
            int key = keys[i];
            int cursor = due + synapses.lag(key);
            int at = next[cursor];
            all[at] = synapses.neuron(key);
            next[cursor] = onward(at + 1, chunkMask);
        }
    }

    /** Queues their targets too, each with its weight. */
    void addWeighted(int lane, SynapseRows synapses, int from, int to) {
        long[] pairs = synapses.pairs;
        long[] all = paired;
        int[] next = cursors;
        int due = due(lane);
        int chunkMask = (1 << chunkBits) - 1;
        int lagShift = Pairs.INDEX_SHIFT + synapses.neuronBits;
        for (int i = from; i < to; i++) {
            long pair = pairs[i];
            int cursor = due + (int) (pair >>> lagShift);
            int at = next[cursor];
            all[at] = pair & ((1L << lagShift) - 1);
            next[cursor] = onward(at + 1, chunkMask);
        }
    }

    void add(int lane, int waitMs, int entry, float factor) {
        int at = cursors[due(lane) + waitMs];
        if (isBare()) {
            bare[at] = entry;
        } else {
            paired[at] = Pairs.of(entry, factor);
        }
        cursors[due(lane) + waitMs] = onward(at + 1, (1 << chunkBits) - 1);
    }

    boolean isBare() {
        return paired.length == 0;
    }

    int[] bare() {
        return bare;
    }

    long[] paired() {
        return paired;
    }

    /** Returns the last chunk of a lane's entries that are due now. */
    int lastDue(int lane) {
        return cursors[due(lane)] >>> chunkBits;
    }

    /** Returns the chunk before another in its chain, or {@link #NONE}. */
    int before(int chunk) {
        return links[chunk];
    }

    int start(int chunk) {
        return chunk << chunkBits;
    }

    /** Returns where the entries end in one of the chunks that are due now. */
    int end(int lane, int chunk) {
        return chunk == lastDue(lane) ? cursors[due(lane)] : start(chunk + 1);
    }
}
