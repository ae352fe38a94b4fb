package org.spikewright.internal.wiring;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.equations.tree.Evaluator;
import org.spikewright.internal.model.Pattern;

/** Makes a connection's rows on the host, on all cores. */
public final class Rows {
    private static final double[] NOT_COUNTED = {};

    private interface Setter {
        void set(int synapse, double result);
    }

    private final Blueprint blueprint;
    private final Wirer wirer;
    private final long work;

    public Rows(Blueprint blueprint) {
        this.blueprint = blueprint;
        wirer = blueprint.wirer();
        work = (long) wirer.work();
        wirer.prepare();
    }

    private double[] countIncoming() {
        AtomicIntegerArray counts = new AtomicIntegerArray(blueprint.ends().columns());
        eachSource(NOT_COUNTED, work, (row, pre) -> {
            row.clear(pre, false);
            wirer.row(pre, row);
            for (int i = 0; i < row.size; i++) {
                counts.incrementAndGet(row.post[i]);
            }
        });
        return IntStream.range(0, counts.length()).mapToDouble(counts::get).toArray();
    }

    /** Returns the number of synapses of each neuron of the source group. */
    public int[] sizes() {
        int[] sizes = new int[blueprint.ends().rows()];
        eachSource(NOT_COUNTED, wirer.knowsSizes() ? sizes.length : work, (row, pre) -> {
            row.clear(pre, false);
            sizes[pre] = wirer.size(pre, row);
        });
        return sizes;
    }

    /**
     * Hands over each source's row, sorted by target and then by delay. Different rows come from different threads.
     *
     * @throws BadValue for the first synapse that has one
     */
    public void forEach(ObjIntConsumer<Row> user) {
        boolean repeats = blueprint.pattern() instanceof Pattern.FixedTotal;
        eachSource(blueprint.readsIncoming() ? countIncoming() : NOT_COUNTED, work, (row, pre) -> {
            row.clear(pre, true);
            wirer.row(pre, row);
            apply(blueprint.weights().formula(), pre, row, row::scaleWeight);
            apply(blueprint.delays().formulaMs(), pre, row, row::setDelay);
            if (repeats) {
                row.sortRepeats();
            }
            user.accept(row, pre);
        });
    }

    private static void apply(@Nullable SynapseFormula formula, int pre, Row row, Setter setter) {
        for (int first = 0; formula != null && first < row.size; first += Evaluator.MAX_COUNT) {
            int count = Math.min(Evaluator.MAX_COUNT, row.size - first);
            double[] results = row.block(formula).evaluate(pre, row.post, 0, first, count);
            for (int i = 0; i < count; i++) {
                setter.set(first + i, results[i]);
            }
        }
    }

    private void eachSource(double[] incoming, long taskWork, ObjIntConsumer<Row> task) {
        Part sources = blueprint.ends().sources();
        Chunks.inParallel(sources.size(), taskWork, (first, end) -> {
            Row row = new Row(blueprint, incoming);
            for (int i = first; i < end; i++) {
                task.accept(row, sources.first() + i);
            }
        });
    }
}
