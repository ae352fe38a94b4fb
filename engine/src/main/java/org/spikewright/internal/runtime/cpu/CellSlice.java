package org.spikewright.internal.runtime.cpu;

import java.util.ArrayList;
import java.util.List;

/** One thread's slice of a group and of any that are coupled to it. */
final class CellSlice {
    /** For each run of neurons, its block in each compartment. */
    final List<Block[]> blocks = new ArrayList<>();

    private final Intake[] intakes;
    private final int substeps;

    CellSlice(List<CpuNeurons> compartments, int slice, int substeps) {
        intakes = compartments.stream().map(group -> group.intakes[slice]).toArray(Intake[]::new);
        this.substeps = substeps;
    }

    void step(int timeMs) {
        for (Intake intake : intakes) {
            intake.sum(timeMs);
        }
        for (int i = 0; i < blocks.size(); i++) {
            Block.step(blocks.get(i), timeMs, substeps);
        }
    }
}
