package org.spikewright.internal.wiring;

import org.spikewright.internal.random.Philox;

/** Wires {@code fixedOutDegree}: each source draws its targets. */
record OutDegreeWirer(int count, Ends ends) implements Wirer {
    @Override
    public boolean knowsSizes() {
        return true;
    }

    @Override
    public int size(int pre, Row row) {
        return count;
    }

    @Override
    public void row(int pre, Row row) {
        row.resize(count);
        row.picker.pick(row.random, pre, Philox.OUT_DEGREE, ends.partners(pre, ends.targets()), count, row.post, 0);
        row.sortPicks(ends);
        row.drawValues(false);
    }

    @Override
    public double expectedSynapses() {
        return (double) count * ends.sources().size();
    }

    @Override
    public double inDegreeLimit() {
        return Wirer.limitOf(
                expectedSynapses() / Math.max(1, ends.targets().size() - 1),
                ends.sources().size());
    }
}
