package org.spikewright.internal.runtime.cpu;

/**
 * Queues the fixed synapses of one thread's share of a connection's spikes, for every slice of the target. So a row is
 * read once, however many threads there are. An entry is a target and what it carries, or a bare target where all carry
 * the same.
 */
final class Dispatcher {
    final ArrivalQueue queue;
    private final CpuConnection owner;
    private final SynapseRows synapses;
    private final FiredRows rows;
    private final ShortTerm shortTerm;
    private final int slices;
    private final int part;
    private final int parts;
    private boolean stale = true;

    Dispatcher(CpuConnection owner, int part, int parts, ArrivalQueue queue, ShortTerm shortTerm) {
        this.owner = owner;
        this.part = part;
        this.parts = parts;
        this.queue = queue;
        this.shortTerm = shortTerm;
        synapses = owner.synapses;
        slices = owner.target.slices.length;
        rows = new FiredRows(owner, 0, slices);
    }

    /** Has the queue made again from the spikes in flight, before the next step. */
    void queueAgain() {
        stale = true;
    }

    /** Completes the entries that are due in a step. No inlet may read them meanwhile. */
    void dispatch(int timeMs) {
        if (stale) {
            stale = false;
            queue.clear(synapses.isWeighted() || shortTerm.isPresent());
            for (int earlierMs = owner.oldestInFlightMs(timeMs); earlierMs < timeMs; earlierMs++) {
                rows.gather(earlierMs, part, parts);
                queueRows(earlierMs, timeMs);
            }
        } else {
            queue.advance();
        }
        rows.gather(timeMs, part, parts);
        shortTerm.release(rows, timeMs);
        queueRows(timeMs, timeMs);
    }

    /** Queues those synapses of the listed rows that are due from {@code nowMs} on. */
    private void queueRows(int firstArrivalMs, int nowMs) {
        queue.reserve(rows.synapseCount());

        for (int row = 0; row < rows.count(); row++) {
            rows.reach(row);
            float efficacy = shortTerm.efficacy(rows.pre(row), firstArrivalMs);
            int from = rows.from(row);
            for (int slice = 0; from < rows.to(row); slice++) {
                int to = synapses.bounds[rows.pre(row) * slices + slice + 1];
                if (firstArrivalMs < nowMs || shortTerm.isPresent()) {
                    queueEach(slice, from, to, efficacy, nowMs - firstArrivalMs);
                } else if (synapses.isWeighted()) {
                    queue.addWeighted(slice, synapses, from, to);
                } else {
                    queue.addTargets(slice, synapses, from, to);
                }
                from = to;
            }
        }
    }

    private void queueEach(int slice, int from, int to, float efficacy, int waitedMs) {
        for (int i = from; i < to; i++) {
            int key = synapses.key(i);
            if (synapses.lag(key) >= waitedMs) {
                queue.add(slice, synapses.lag(key) - waitedMs, synapses.neuron(key), synapses.weight(i) * efficacy);
            }
        }
    }
}
