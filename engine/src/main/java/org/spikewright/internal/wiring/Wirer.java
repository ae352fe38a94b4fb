package org.spikewright.internal.wiring;

/** Makes the synapses of one pattern, source neuron by source neuron. A new pattern needs one of these. */
interface Wirer {
    double expectedSynapses();

    /** Returns a number of synapses onto one neuron that is not exceeded, bar odds below 1e-20. */
    double inDegreeLimit();

    /** Returns about how many pairs are looked at to make all rows. */
    default double work() {
        return expectedSynapses();
    }

    /** Does any work that the rows share. Estimates must not need it. */
    default void prepare() {}

    /**
     * Adds the synapses of one of the connection's sources to an empty row, in ascending order of target. Rows may be
     * asked for in any order, again, and from several threads.
     */
    void row(int pre, Row row);

    /** Returns the number of those synapses. It may use an empty row to find out. */
    default int size(int pre, Row row) {
        row(pre, row);
        return row.size;
    }

    /** Returns a number that a sum of independent events with this mean does not exceed, bar odds below 1e-20. */
    static double limitOf(double mean, double events) {
        return mean == 0 ? 0 : Math.min(events, mean + 12 * Math.sqrt(mean) + 40);
    }

    /** Returns whether {@link #size} only looks a number up, which is not worth sharing among the cores. */
    default boolean knowsSizes() {
        return false;
    }
}
