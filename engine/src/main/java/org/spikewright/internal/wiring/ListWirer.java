package org.spikewright.internal.wiring;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.model.SynapseList;

/** Wires a {@code list}, whose rows may come in any order. */
final class ListWirer implements Wirer {
    private final SynapseList list;
    private final Blueprint blueprint;
    private @Nullable ListOrder prepared;

    ListWirer(SynapseList list, Blueprint blueprint) {
        this.list = list;
        this.blueprint = blueprint;
    }

    @Override
    public void prepare() {
        prepared =
                new ListOrder(list, blueprint.ends().rows(), blueprint.delays().grid());
    }

    @Override
    public boolean knowsSizes() {
        return true;
    }

    @Override
    public int size(int pre, Row row) {
        int[] rowStart = Objects.requireNonNull(prepared).rowStart;
        return rowStart[pre + 1] - rowStart[pre];
    }

    @Override
    public void row(int pre, Row row) {
        ListOrder order = Objects.requireNonNull(prepared);
        row.resize(size(pre, row));
        for (int i = 0; i < row.size; i++) {
            int listed = order.row(order.rowStart[pre] + i);
            row.post[i] = list.post(listed);
            row.delaySteps[i] = blueprint.delays().grid().delaySteps(list.delayMs(listed));
            row.weight[i] = blueprint.weights().cut((float) list.weight(listed));
        }
    }

    @Override
    public double expectedSynapses() {
        return list.size();
    }

    @Override
    public double inDegreeLimit() {
        // Targets that share a bucket only raise the limit, and a huge group needs no huge array.
        int[] buckets = new int[Math.min(ListOrder.keys(list::post, list.size()), 1 << 20)];
        for (int row = 0; row < list.size(); row++) {
            buckets[list.post(row) % buckets.length]++;
        }
        return Arrays.stream(buckets).max().orElse(0);
    }
}
