package org.spikewright.internal.runtime.cpu;

import java.util.Arrays;
import org.spikewright.internal.monitor.Wiring;

/**
 * A connection's synapses in the order of its {@link Wiring}, at one word each. Such a key holds the lag, which is the
 * delay less the connection's shortest, above the target's place in its slice.
 */
final class SynapseRows {
    final int[] keys;
    /** Slice s of row r starts at {@code bounds[r * slices + s]}, and ends where the next starts. */
    final int[] bounds;

    final int neuronBits;
    private final SpikeRing[] slices;
    private final int minDelayMs;

    /** Writes the keys over the wiring's targets, so that set-up needs no second copy of them. */
    SynapseRows(Wiring wiring, int minDelayMs, CpuNeurons target, Heap heap) {
        this.minDelayMs = minDelayMs;
        slices = target.slices;
        neuronBits = target.intakes[0].neuronBits;
        keys = wiring.post;
        heap.count(4L * keys.length);
        bounds = heap.ints(Math.toIntExact((long) wiring.rows() * slices.length + 1));
        for (int row = 0, i = 0; row < wiring.rows(); row++) {
            for (int slice = 0; slice < slices.length; slice++) {
                for (; i < wiring.rowStart[row + 1] && keys[i] < slices[slice].end; i++) {
                    keys[i] = (wiring.delayMs[i] - minDelayMs) << neuronBits | (keys[i] - slices[slice].first);
                }
                bounds[row * slices.length + slice + 1] = i;
            }
        }
    }

    int lag(int key) {
        return key >>> neuronBits;
    }

    /** Returns the target's place in its slice. */
    int neuron(int key) {
        return key & ((1 << neuronBits) - 1);
    }

    /** Returns the number of stretches, each of which is one slice of one row. */
    int stretches() {
        return bounds.length - 1;
    }

    /** Returns the first neuron of the slice that a stretch ends on. */
    int firstNeuron(int stretch) {
        return slices[stretch % slices.length].first;
    }

    Wiring wiring() {
        Wiring wiring =
                new Wiring(new int[stretches() / slices.length + 1], new int[keys.length], new short[keys.length]);
        Arrays.setAll(wiring.rowStart, row -> bounds[row * slices.length]);
        for (int stretch = 0; stretch < stretches(); stretch++) {
            int first = firstNeuron(stretch);
            for (int i = bounds[stretch]; i < bounds[stretch + 1]; i++) {
                wiring.post[i] = first + neuron(keys[i]);
                wiring.delayMs[i] = (short) (minDelayMs + lag(keys[i]));
            }
        }
        return wiring;
    }
}
