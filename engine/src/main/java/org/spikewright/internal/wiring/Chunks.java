package org.spikewright.internal.wiring;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shares set-up work among the cores. */
public final class Chunks {
    private static final int WORTH_A_THREAD = 50_000;

    /** Work on the items {@code first <= i < end}. */
    public interface Chunk {
        void run(int first, int end);
    }

    private Chunks() {}

    /**
     * Takes as {@code work} the number of synapses that all the items make together.
     *
     * @throws BadValue of the earliest item, whichever thread meets one first
     */
    public static void inParallel(int items, long work, Chunk chunk) {
        int chunks = (int)
                Math.min(Math.min(items, 4L * Runtime.getRuntime().availableProcessors()), 1 + work / WORTH_A_THREAD);
        if (chunks == 1) {
            chunk.run(0, items);
            return;
        }
        IntStream.range(0, chunks)
                .parallel()
                .mapToObj(
                        i -> attempt(chunk, (int) ((long) items * i / chunks), (int) ((long) items * (i + 1) / chunks)))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(fault -> {
                    throw fault;
                });
    }

    private static @Nullable BadValue attempt(Chunk chunk, int first, int end) {
        try {
            chunk.run(first, end);
            return null;
        } catch (BadValue fault) {
            return fault;
        }
    }
}
