package org.spikewright.internal.backend.cuda;

/**
 * How a synapse of {@link SlicedRows} is stored: its target's place in the slice, and above that its lag, which is its
 * delay less the connection's shortest. They take a word, or half of one where they fit.
 */
record Packing(int placeBits) {
    /** The only packing that {@code typedrings.cu} reads. */
    static final Packing WORDS = new Packing(Short.SIZE);

    /** Returns the smaller packing that holds so many places and so many different delays. */
    static Packing tightest(int places, int span) {
        int placeBits = bitsFor(places);
        return placeBits + bitsFor(span) <= Short.SIZE ? new Packing(placeBits) : WORDS;
    }

    private static int bitsFor(int values) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(values - 1);
    }

    boolean inHalfWords() {
        return placeBits < Short.SIZE;
    }

    long words(long synapses) {
        return inHalfWords() ? (synapses + 1) / 2 : synapses;
    }

    int place(int[] words, int synapse) {
        return bits(words, synapse) & ((1 << placeBits) - 1);
    }

    int lag(int[] words, int synapse) {
        return bits(words, synapse) >>> placeBits;
    }

    private int bits(int[] words, int synapse) {
        return inHalfWords() ? (words[synapse / 2] >>> (Short.SIZE * (synapse % 2))) & 0xffff : words[synapse];
    }
}
