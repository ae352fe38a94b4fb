package org.spikewright.internal.runtime.cpu;

import org.jspecify.annotations.Nullable;

/** Brings runs of synapses into one thread's cache. Java has no prefetch, but loads that nothing waits for overlap just as well. */
final class Fetcher {
    /** Enough runs for their loads to overlap, and few enough to stay in the first-level cache. */
    static final int RUNS = 32;

    private static final int UNCACHED_FROM = 1 << 18;
    private static final int WORDS_A_CACHE_LINE = 16;

    @SuppressWarnings("UnusedVariable") // It keeps the JIT from dropping the loads.
    private int fetched;

    /** Returns whether so many synapses are unlikely to be in the cache already. */
    static boolean pays(int synapses) {
        return synapses >= UNCACHED_FROM;
    }

    /** Loads a word from each cache line of {@code from <= i < to} in up to three arrays. */
    void fetch(int[] words, float @Nullable [] second, float @Nullable [] third, int from, int to) {
        int sum = 0;
        for (int at = from; at < to - 1; at += WORDS_A_CACHE_LINE) {
            sum += load(words, second, third, at);
        }
        fetched += from < to ? sum + load(words, second, third, to - 1) : 0;
    }

    private static int load(int[] words, float @Nullable [] second, float @Nullable [] third, int at) {
        return words[at]
                + (second == null ? 0 : Float.floatToRawIntBits(second[at]))
                + (third == null ? 0 : Float.floatToRawIntBits(third[at]));
    }
}
