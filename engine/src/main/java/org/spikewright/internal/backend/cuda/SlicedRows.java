package org.spikewright.internal.backend.cuda;

import java.util.Collections;
import org.spikewright.internal.compile.CompiledConnection;

/** A connection's synapses with each row sorted by the slices of its target, as {@code Inlet} in {@code tables.cuh} has them. */
record SlicedRows(
        RingLayout.Sliced target, Packing packing, Buffer starts, Buffer synapses, Buffer weights, Buffer reach) {
    static SlicedRows allocate(Gpu gpu, CompiledConnection connection, CudaSynapses from, RingLayout.Sliced target) {
        Packing packing = target.packing(connection);
        return new SlicedRows(
                target,
                packing,
                gpu.allocate((long) connection.from().size() * target.count() + 1),
                gpu.allocate(packing.words(from.size())),
                gpu.allocate(from.weights.words()),
                gpu.holding(Struct.join(Collections.nCopies(target.count(), Struct.range(Integer.MAX_VALUE, 0)))));
    }

    /** Copies synapses that are sorted by source and delay. */
    void fill(Gpu gpu, CompiledConnection connection, CudaSynapses from) {
        gpu.launch(
                "sliceRows",
                starts.words(),
                1,
                new Struct("Slicing")
                        .set("segmentStart", from.starts)
                        .set("post", from.post)
                        .set("weights", from.weights)
                        .set("starts", starts)
                        .set("synapses", synapses)
                        .set("slicedWeights", weights)
                        .set("reach", reach)
                        .set("rows", connection.from().size())
                        .set("span", connection.span())
                        .set("slices", target.count())
                        .set("stride", target.stride())
                        .set("placeBits", packing.placeBits()));
    }
}
