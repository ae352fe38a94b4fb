package org.spikewright.internal.backend.cuda;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.SynapseGenerator;
import org.spikewright.internal.wiring.Wiring;

/** A connection's {@link Segments} on a GPU, and the other orders in which they are needed. */
final class CudaSynapses {
    /** The wiring in the order that all runtimes share, and each of its synapses' places on the device. */
    static final class Canonical {
        final Wiring wiring;
        final int[] place;

        private Canonical(Wiring wiring, int[] place) {
            this.wiring = wiring;
            this.place = place;
        }
    }

    /** Where each segment starts. Once it is sliced, a segment is the synapses of one source onto one slice. */
    Buffer starts;
    /** The targets. Once it is sliced, they are as {@code Inlet} in {@code tables.cuh} has them. */
    Buffer post;

    Buffer weights;

    /** Null without rings. */
    @Nullable
    SlicedRows rows;

    private final Gpu gpu;
    private final long size;
    private final CompiledConnection connection;
    private @Nullable Canonical canonical;

    CudaSynapses(Gpu gpu, CompiledConnection connection) {
        this.gpu = gpu;
        this.connection = connection;
        Segments made = Segments.generate(gpu, connection);
        starts = made.start();
        post = made.post();
        weights = made.weights();
        size = post.words();
    }

    /** Sorts each row by the slices of the target. Plastic synapses learn in their old order, so theirs is a copy. */
    void slice(RingLayout.Sliced target) {
        rows = SlicedRows.allocate(gpu, connection, this, target);
        if (!connection.isPlastic()) {
            rows.fill(gpu, connection, this);
            Stream.of(starts, post, weights).forEach(gpu::free);
            starts = rows.starts();
            post = rows.synapses();
            weights = rows.weights();
        }
    }

    /** Returns the rows, where they have taken the place of the segments. */
    private @Nullable SlicedRows sliced() {
        return connection.isPlastic() ? null : rows;
    }

    long size() {
        return size;
    }

    /** Returns a copy of the targets with so many words for each segment, or none for a width of 0. */
    Buffer slots(int width) {
        if (width == 0) {
            return Buffer.NONE;
        }
        Buffer slots = gpu.allocate(width * connection.segments());
        gpu.launch(
                "generateSlots",
                slots.words(),
                1,
                new Struct("Slots")
                        .set("segmentStart", starts)
                        .set("post", post)
                        .set("slots", slots)
                        .set("words", slots.words())
                        .set("width", width));
        return slots;
    }

    /** Fills the three arrays that list the synapses by target. The first must hold zeros. */
    void listColumns(Buffer columnStart, Buffer columnSegment, Buffer columnOf) {
        for (Buffer output : List.of(Buffer.NONE, columnSegment)) {
            Struct columns = new Struct("Columns")
                    .set("segmentStart", starts)
                    .set("post", post)
                    .set("columnStart", columnStart)
                    .set("columnSegment", output)
                    .set("columnOf", columnOf)
                    .set("segments", connection.segments());
            gpu.launch("generateColumns", connection.segments(), 1, columns);
            if (!output.exists()) {
                int[] counts = gpu.download(columnStart);
                Segments.sumInPlace(counts, 1, connection);
                gpu.upload(columnStart, 0, counts);
            }
        }
    }

    /** Reads the wiring back, the first time that a monitor, an event or a checkpoint needs it. */
    Canonical canonical() {
        if (canonical == null) {
            SynapseGenerator.requireFits(connection, size());
            SlicedRows sliced = sliced();
            int segments = sliced == null ? connection.span() : sliced.target().count();
            int[] bounds = gpu.download(starts);
            int[] targets = gpu.download(post);
            int[] rowStart = IntStream.rangeClosed(0, connection.from().size())
                    .map(pre -> bounds[pre * segments])
                    .toArray();
            Canonical made =
                    new Canonical(new Wiring(rowStart, new int[(int) size], new int[(int) size]), new int[(int) size]);
            IntStream.range(0, made.wiring.rows())
                    .parallel()
                    .forEach(pre -> sortRow(pre * segments, segments, bounds, targets, made));
            canonical = made;
        }
        return canonical;
    }

    /** Sorts by target, then by place on the device, which orders the delays and keeps repeats as they were. */
    private void sortRow(int firstSegment, int segments, int[] bounds, int[] targets, Canonical into) {
        SlicedRows sliced = sliced();
        int first = bounds[firstSegment];
        long[] keys = new long[bounds[firstSegment + segments] - first];
        int[] delaySteps = new int[keys.length];
        for (int segment = 0; segment < segments; segment++) {
            for (int place = bounds[firstSegment + segment]; place < bounds[firstSegment + segment + 1]; place++) {
                int target = sliced == null
                        ? targets[place]
                        : segment * sliced.target().stride() + sliced.packing().place(targets, place);
                keys[place - first] = (long) target << 32 | place;
                delaySteps[place - first] = connection.minDelaySteps()
                        + (sliced == null ? segment : sliced.packing().lag(targets, place));
            }
        }
        Arrays.sort(keys);
        for (int i = 0; i < keys.length; i++) {
            int place = (int) keys[i];
            into.place[first + i] = place;
            into.wiring.post[first + i] = (int) (keys[i] >>> 32);
            into.wiring.delaySteps[first + i] = delaySteps[place - first];
        }
    }
}
