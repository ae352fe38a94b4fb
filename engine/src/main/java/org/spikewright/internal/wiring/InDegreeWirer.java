package org.spikewright.internal.wiring;

import java.util.stream.IntStream;
import org.spikewright.internal.random.Philox;

/** Wires {@code fixedInDegree}: each target draws its sources, and the result is turned into rows. */
final class InDegreeWirer implements Wirer {
    private final int count;
    private final Ends ends;
    private final long key;
    private int[] rowStart = {};
    private int[] post = {};

    InDegreeWirer(int count, Ends ends, long key) {
        this.count = count;
        this.ends = ends;
        this.key = key;
    }

    /** Each thread takes a run of the targets, and has its own stretch of every row. */
    @Override
    public void prepare() {
        int[] chosen = new int[Math.multiplyExact(count, ends.targets().size())];
        int runs = Math.min(
                Runtime.getRuntime().availableProcessors(), 1 + chosen.length / 8 / Math.max(ends.rows(), 8192));
        int[][] cursors = new int[runs][ends.rows()];
        IntStream.range(0, runs)
                .parallel()
                .forEach(run -> choose(start(run, runs), start(run + 1, runs), chosen, cursors[run]));
        rowStart = new int[ends.rows() + 1];
        for (int pre = 0, next = 0; pre < ends.rows(); rowStart[++pre] = next) {
            for (int[] cursor : cursors) {
                int size = cursor[pre];
                cursor[pre] = next;
                next += size;
            }
        }
        post = new int[chosen.length];
        IntStream.range(0, runs).parallel().forEach(run -> {
            int[] cursor = cursors[run];
            for (int j = start(run, runs), end = start(run + 1, runs); j < end; j++) {
                int target = ends.targets().first() + j;
                for (int i = j * count; i < (j + 1) * count; i++) {
                    post[cursor[chosen[i]]++] = target;
                }
            }
        });
    }

    private int start(int run, int runs) {
        return (int) ((long) ends.targets().size() * run / runs);
    }

    private void choose(int first, int end, int[] chosen, int[] sizes) {
        Philox random = new Philox(key);
        Picker picker = new Picker();
        Part sources = ends.sources();
        for (int j = first; j < end; j++) {
            int target = ends.targets().first() + j;
            picker.pick(random, target, Philox.IN_DEGREE, ends.partners(target, sources), count, chosen, j * count);
            for (int i = j * count; i < (j + 1) * count; i++) {
                chosen[i] = ends.partner(target, sources, chosen[i]);
                sizes[chosen[i]]++;
            }
        }
    }

    @Override
    public boolean knowsSizes() {
        return true;
    }

    @Override
    public int size(int pre, Row row) {
        return rowStart[pre + 1] - rowStart[pre];
    }

    @Override
    public void row(int pre, Row row) {
        row.resize(size(pre, row));
        System.arraycopy(post, rowStart[pre], row.post, 0, row.size);
        row.drawValues(false);
    }

    @Override
    public double expectedSynapses() {
        return (double) count * ends.targets().size();
    }

    @Override
    public double inDegreeLimit() {
        return count;
    }
}
