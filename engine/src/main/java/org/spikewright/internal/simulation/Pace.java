package org.spikewright.internal.simulation;

import org.spikewright.internal.partition.Plan;

/**
 * Sizes batches so that each takes some milliseconds of real time: long enough to keep the host out of the way, and
 * short enough for a pause to feel instant and for a GPU to serve its display. No size changes a result.
 */
final class Pace {
    private static final long AIM_NANOS = 8_000_000;
    private static final int FIRST_STEPS = 16;

    private final int mostSteps;
    private int steps;

    Pace(Plan plan) {
        mostSteps = plan.batchSteps();
        steps = (int) Math.max(1, Math.min(Math.min(FIRST_STEPS, mostSteps), AIM_NANOS / 1000.0 / plan.stepUs()));
    }

    int steps() {
        return steps;
    }

    void took(int ran, long nanos) {
        if (nanos > 2 * AIM_NANOS) {
            steps = (int) Math.max(1, ran * AIM_NANOS / nanos);
        } else if (ran == steps && nanos < (steps == 1 ? AIM_NANOS : AIM_NANOS / 2)) {
            // A lone step grows sooner: a GPU's spikes are decoded by one thread for each step, and one may not keep
            // up.
            steps = Math.min(mostSteps, 2 * steps);
        }
    }
}
