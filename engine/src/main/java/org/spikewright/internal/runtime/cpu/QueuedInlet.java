package org.spikewright.internal.runtime.cpu;

import java.util.Arrays;

/** Adds the arrivals that a connection's {@link Dispatcher}s have queued for one slice. The slice keeps sums for one step alone,
 * so the lag in a key drops out of the index. */
final class QueuedInlet extends Inlet {
    private final ArrivalQueue[] queues;
    private final int lane;

    QueuedInlet(CpuConnection owner, int slice) {
        super(owner, slice);
        queues = owner.sharesQueues
                ? Arrays.stream(owner.dispatchers)
                        .map(dispatcher -> dispatcher.queue)
                        .toArray(ArrivalQueue[]::new)
                : new ArrivalQueue[] {owner.dispatchers[slice].queue};
        lane = owner.sharesQueues ? slice : 0;
    }

    @Override
    void deliver(int timeMs) {

        for (ArrivalQueue queue : queues) {
            for (int chunk = queue.lastDue(lane); chunk != ArrivalQueue.NONE; chunk = queue.before(chunk)) {
                int from = queue.start(chunk);
                int to = queue.end(lane, chunk);
                if (queue.isBare()) {
                    arriveAlike(queue.bare(), from, to, 0, owner.synapses.oneWeight);
                } else {
                    arrivePairs(queue.paired(), from, to, 0, 1);
                }
                countArrivals(timeMs, to - from);
            }
        }
    }
}
