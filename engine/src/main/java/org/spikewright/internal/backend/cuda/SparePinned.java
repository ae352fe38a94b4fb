package org.spikewright.internal.backend.cuda;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The page-locked memory of closed runs. Locking it is a fifth of a second Run's set-up, and a run of the same network
 * asks for the same sizes.
 */
final class SparePinned {
    /** 64 MiB. The system cannot page this memory out, so little of it is kept. */
    static final long MOST_WORDS = 16 << 20;

    private static final int[] ZEROS = new int[4096];

    private final Consumer<Pinned> free;
    private final Deque<Pinned> oldestFirst = new ArrayDeque<>();
    private long keptWords;

    SparePinned(Consumer<Pinned> free) {
        this.free = free;
    }

    /** Takes memory over that no copy still uses. What has lain here longest makes room for it. */
    synchronized void keep(Pinned memory) {
        oldestFirst.add(memory);
        keptWords += memory.words().capacity();
        freeDownTo(MOST_WORDS);
    }

    /** Hands over memory of just this size. It is cleared, so that nothing of one run can reach the next. */
    synchronized Optional<Pinned> take(long words) {
        for (Iterator<Pinned> spares = oldestFirst.iterator(); spares.hasNext(); ) {
            Pinned spare = spares.next();
            if (spare.words().capacity() == words) {
                spares.remove();
                keptWords -= words;
                clear(spare.words());
                return Optional.of(spare);
            }
        }
        return Optional.empty();
    }

    synchronized void freeAll() {
        freeDownTo(0);
    }

    private void freeDownTo(long words) {
        while (keptWords > words) {
            Pinned oldest = oldestFirst.remove();
            keptWords -= oldest.words().capacity();
            free.accept(oldest);
        }
    }

    private static void clear(IntBuffer words) {
        words.clear();
        for (int first = 0; first < words.capacity(); first += ZEROS.length) {
            words.put(first, ZEROS, 0, Math.min(ZEROS.length, words.capacity() - first));
        }
    }
}
