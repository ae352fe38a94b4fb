package org.spikewright.internal.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.compile.TypedGroup;
import org.spikewright.internal.compile.TypedSynapses;
import org.spikewright.internal.compile.Variation;
import org.spikewright.internal.dynamics.StdpTables;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Value;
import org.spikewright.internal.schema.Field;
import org.spikewright.internal.schema.Schema;

/** A back end's estimate of a partition's memory, before anything is allocated. Its tests hold it to a tenth. */
public interface Footprint {
    /** Returns the bytes of some groups, the connections onto them, and the spikes that other partitions send them. */
    long bytes(int threads, List<CompiledGroup> groups, List<CompiledConnection> connections, List<Route> incoming);

    /**
     * Returns the bytes that the partition will spend on a second copy of its synapses, which is quicker to reach.
     *
     * @param bytes what it needs without them
     * @param roomBytes its share of the host's free memory
     */
    default long slotBytes(List<CompiledConnection> connections, long bytes, long roomBytes) {
        return 0;
    }

    /** Returns the least power of two that is not below a count. */
    static int ringSlots(int count) {
        return count <= 1 ? 1 : Integer.highestOneBit(count - 1) << 1;
    }

    /** Returns the bytes that each neuron of a group keeps for learning. */
    static int learningBytes(CompiledNetwork network, CompiledGroup group, int spikeTimeBytes) {
        return (network.learns(group) ? spikeTimeBytes : 0) + (group.spec().homeostasis() == null ? 0 : 8);
    }

    /** Returns the 32-bit words that each neuron keeps of the properties that differ from neuron to neuron. */
    static long varying(CompiledGroup group) {
        if (group.typed().isPresent()) {
            return (Variation.fixedBytesANeuron(group.typed().get()) + Integer.BYTES - 1L) / Integer.BYTES;
        }
        Group spec = group.spec();
        long words = wordsOf(spec.current())
                + (spec.homeostasis() == null ? 0 : wordsOf(spec.homeostasis().targetHz()));
        for (Field field : Schema.fieldsOf(spec.model())) {
            words += wordsOf(field.get(spec.model()));
        }
        return words;
    }

    private static long wordsOf(@Nullable Object value) {
        return value instanceof Value && !(value instanceof Value.Constant) ? 1 : 0;
    }

    /** Returns the bytes of the numbers that each neuron of a type keeps from step to step. */
    static int storedBytes(TypedGroup group) {
        return group.stored().stream()
                .mapToInt(number -> number.bits() / Byte.SIZE)
                .sum();
    }

    /** Returns the bytes of a synapse type's records, its parameters, and the indices that its statements need. */
    private static double typedBytes(CompiledConnection connection, TypedSynapses typed) {
        boolean byTarget = !typed.onPost.isEmpty();
        return 4.0
                        * connection.expectedSynapses()
                        * (typed.recordWords() + (typed.needsSource() ? 1 : 0) + (byTarget ? 1 : 0))
                + (byTarget ? 4.0 * connection.to().size() : 0)
                + Variation.fixedBytes(connection);
    }

    /** Returns the bytes of weights, plasticity and a synapse type, which are alike on both kinds of host. */
    static double learning(CompiledConnection connection, int copies) {
        double bytes = connection.hasOneWeight() ? 0 : 4.0 * connection.expectedSynapses();
        bytes += connection.typed().map(typed -> typedBytes(connection, typed)).orElse(0.0);
        Connection.Stdp stdp = connection.spec().stdp();
        if (stdp != null) {
            bytes += 16.0 * connection.expectedSynapses()
                    + 4.0 * connection.to().size()
                    + 4.0 * StdpTables.entries(stdp.curve(), connection.grid());
        }
        return bytes
                + (connection.spec().stp() == null
                        ? 0
                        : copies * (12.0 * connection.from().size() + 4.0 * connection.segments()));
    }
}
