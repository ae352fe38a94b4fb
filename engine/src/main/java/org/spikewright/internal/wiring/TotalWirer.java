package org.spikewright.internal.wiring;

import java.util.function.DoubleSupplier;
import java.util.function.IntToLongFunction;
import org.spikewright.internal.random.Binomial;
import org.spikewright.internal.random.Draws;
import org.spikewright.internal.random.Philox;

/**
 * Wires {@code fixedTotal}. Drawing each pair anew is the same as sharing the count among the sources by one multinomial
 * draw, after which each row can draw its targets on its own. {@code drawTargets} in {@code patterns.cu} draws the same.
 */
final class TotalWirer implements Wirer {
    private static final int ROWS_A_RUN = 1024;

    private final long count;
    private final Ends ends;
    private final long key;
    private int[] sizes = {};

    TotalWirer(long count, Ends ends, long key) {
        this.count = count;
        this.ends = ends;
        this.key = key;
    }

    /** Shares the count among runs of rows, and then within each run. */
    @Override
    public void prepare() {
        Part sources = ends.sources();
        int[] partners = new int[sources.size()];
        long[] pairs = new long[(sources.size() + ROWS_A_RUN - 1) / ROWS_A_RUN];
        for (int i = 0; i < partners.length; i++) {
            partners[i] = ends.partners(sources.first() + i, ends.targets());
            pairs[i / ROWS_A_RUN] += partners[i];
        }
        long[] counts = share(count, ends.pairs(), pairs.length, run -> pairs[run], -1);
        sizes = new int[ends.rows()];
        // This costs one draw a row, however many synapses there are.
        Chunks.inParallel(counts.length, partners.length, (firstRun, endRun) -> {
            for (int run = firstRun; run < endRun; run++) {
                int first = run * ROWS_A_RUN;
                int rows = Math.min(ROWS_A_RUN, partners.length - first);
                long[] shares = share(counts[run], pairs[run], rows, i -> partners[first + i], run);
                for (int i = 0; i < rows; i++) {
                    sizes[sources.first() + first + i] = Math.toIntExact(shares[i]);
                }
            }
        });
    }

    /** Draws how many synapses fall to each of some owners of pairs. The stream's number picks the draws. */
    private long[] share(long synapses, long allPairs, int owners, IntToLongFunction pairs, int stream) {
        Philox random = new Philox(key);
        int[] used = {0};
        DoubleSupplier uniform = () -> {
            int word = used[0]++;
            if (word % 4 == 0) {
                random.draw(stream, word / 4, Philox.ROW_SIZE, 0);
            }
            return Draws.uniform(random.word(word));
        };
        long[] shares = new long[owners];
        long left = synapses;
        long pairsLeft = allPairs;
        for (int owner = 0; left > 0; owner++) {
            long own = pairs.applyAsLong(owner);
            shares[owner] = Binomial.draw(left, (double) own / pairsLeft, uniform);
            left -= shares[owner];
            pairsLeft -= own;
        }
        return shares;
    }

    @Override
    public int size(int pre, Row row) {
        return sizes[pre];
    }

    @Override
    public boolean knowsSizes() {
        return true;
    }

    @Override
    public void row(int pre, Row row) {
        row.resize(sizes[pre]);
        int partners = ends.partners(pre, ends.targets());
        for (int i = 0; i < row.size; i++) {
            if (i % 4 == 0) {
                row.random.draw(pre, i / 4, Philox.TARGET, 0);
            }
            row.post[i] = Draws.below(row.random.word(i), partners);
        }
        row.sortPicks(ends);
        row.drawValues(true);
    }

    @Override
    public double expectedSynapses() {
        return (double) count;
    }

    @Override
    public double inDegreeLimit() {
        return Wirer.limitOf((double) count * ends.sources().size() / Math.max(1, ends.pairs()), (double) count);
    }
}
