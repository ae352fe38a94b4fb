package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Cuts small buffers from shared allocations, and keeps what is written to them on the host until they are sent together.
 * A network of many small groups has thousands, and a call to the driver costs as much for one word as for a thousand.
 * The room of a buffer that is freed is not used again.
 */
final class SmallBuffers {
    static final int MOST_WORDS = 256;

    private static final int SLAB_WORDS = 1 << 14;

    /** A warp's 32 words should share a cache line, and the kernels load up to four words at once. */
    private static final int LINE_WORDS = 32;

    private static final int VECTOR_WORDS = 4;

    /** The driver's part. */
    interface Memory {
        Buffer allocate(long words);

        void upload(Buffer buffer, long first, int[] words);
    }

    private final Memory memory;
    private final List<Buffer> slabs = new ArrayList<>();
    private final Set<Buffer> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
    private final int[] onHost = new int[SLAB_WORDS];
    private Buffer slab = Buffer.NONE;

    /** The present slab's words up to here are on the device, and those from here to {@link #end} on the host. */
    private int sent;

    private int end;

    SmallBuffers(Memory memory) {
        this.memory = memory;
    }

    /** Returns memory that holds anything, for 1 to {@link #MOST_WORDS} words. */
    Buffer cut(int words) {
        int alignment = words < LINE_WORDS ? VECTOR_WORDS : LINE_WORDS;
        int first = (end + alignment - 1) & -alignment;
        if (first + words > slab.words()) {
            send();
            slab = memory.allocate(SLAB_WORDS);
            slabs.add(slab);
            first = 0;
            sent = 0;
        }
        end = first + words;
        Buffer buffer = new Buffer(slab.at(first), slab.addressOf(first), words);
        inUse.add(buffer);
        return buffer;
    }

    /** Returns whether a buffer is one of these, and is still on the host. */
    boolean isUnsent(Buffer buffer) {
        return buffer.address() >= slab.addressOf(sent) && buffer.address() < slab.addressOf(end);
    }

    void fill(Buffer unsent, long first, long words, int value) {
        int start = indexOf(unsent, first, words);
        Arrays.fill(onHost, start, start + (int) words, value);
    }

    void write(Buffer unsent, long first, int[] words) {
        System.arraycopy(words, 0, onHost, indexOf(unsent, first, words.length), words.length);
    }

    private int indexOf(Buffer unsent, long first, long words) {
        Objects.checkFromIndexSize(first, words, unsent.words());
        return (int) ((unsent.addressOf(first) - slab.address()) / Integer.BYTES);
    }

    /** Puts them all on the device. What was sent before is left as the kernels have made it. */
    void send() {
        if (sent < end) {
            memory.upload(slab, sent, Arrays.copyOfRange(onHost, sent, end));
            sent = end;
        }
    }

    /** Does nothing for a buffer that is not one of these. */
    void free(Buffer buffer) {
        inUse.remove(buffer);
    }

    long wordsInUse() {
        return inUse.stream().mapToLong(Buffer::words).sum();
    }

    /** Returns the allocations, for their owner to give back. */
    List<Buffer> slabs() {
        return slabs;
    }
}
