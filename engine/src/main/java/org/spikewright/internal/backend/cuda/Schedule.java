package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import jcuda.driver.CUdevice_attribute;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.TypedGroup;
import org.spikewright.internal.compile.TypedSynapses;
import org.spikewright.internal.equations.Owner;
import org.spikewright.internal.partition.Footprint;
import org.spikewright.internal.partition.Partition;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.partition.Tiling;

/** The step kernel's jobs, and the grid that it runs on, which is sized from the device and the work. */
final class Schedule {
    private static final int MOST_THREADS = 1024;
    private static final int MOST_STRETCH = 4;
    private static final int HALVED_FROM_ITEMS = 4;
    /** The kernel's 48 KiB, and the one that the driver keeps for each block. */
    private static final int BLOCK_SHARED_BYTES = 49 * 1024;

    /** A thread steps up to so many synapses in a row, where there are enough for every thread of the card. */
    private static final int MOST_SYNAPSES_A_THREAD = 16;

    /** The parts of a step, in their order. A barrier follows each that has jobs, so only synapse types bring more than one. */
    private enum Stage {
        BEGIN,
        SUM,
        RENEW,
        MOVE_SYNAPSES,
        MAIN,
        LATE
    }

    private record Job(Stage stage, int items, String task, int index, int firstLag, int stretch, int modes) {}

    final int blocks;
    final int threads;
    final int items;
    /** Items that a warp does before the block serves its queue, so that the queue seldom overflows. */
    static final int ITEMS_A_ROUND = 8;

    /** The item after the last of each stage that has any. */
    final List<Integer> stageEnds;

    private final List<Job> jobs;

    Schedule(
            Plan plan, Partition partition, List<CudaGroup> groups, List<CudaConnection> connections, Context context) {
        int mostBlocks = Card.of(plan, context).blocks();
        List<Job> plain = jobs(partition, groups, connections, 1, mostBlocks);
        int unstretched = count(plain);
        double arrivals = partition.synapses() / 100.0 * plan.network().grid().dtMs();
        // One block needs no grid barrier, which is worth more than the help of others while there is little to do.
        boolean alone = unstretched <= 8 && arrivals <= 500;
        boolean tiny = plan.takes(Placement.ForcedPath.MANY_BLOCKS);
        int wanted =
                (int) Math.min(MOST_THREADS, Math.max(32.0 * unstretched, arrivals) / (alone ? 1 : mostBlocks) + 1);
        // With many items for each warp, two half blocks do better: one finds spikes while the other delivers them.
        boolean halved = mostBlocks > 1
                && unstretched > HALVED_FROM_ITEMS * mostBlocks * MOST_THREADS / 32
                && context.attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)
                        >= 2 * BLOCK_SHARED_BYTES;
        blocks = tiny ? Math.min(3, mostBlocks) : alone ? 1 : halved ? 2 * mostBlocks : mostBlocks;
        threads = tiny ? 32 : halved ? MOST_THREADS / 2 : Math.max(128, Footprint.ringSlots(wanted));
        jobs = unstretched > blocks * threads / 32
                ? jobs(partition, groups, connections, MOST_STRETCH, mostBlocks)
                : plain;
        items = count(jobs);
        stageEnds = jobs.stream()
                .map(Job::stage)
                .distinct()
                .map(stage -> count(jobs.stream()
                        .filter(job -> job.stage.compareTo(stage) <= 0)
                        .toList()))
                .toList();
    }

    private static int count(List<Job> jobs) {
        return jobs.stream().mapToInt(Job::items).reduce(0, Math::addExact);
    }

    /** Returns whether a connection's first arrivals are queued by the warps that emit its spikes. */
    static boolean isImmediate(CompiledConnection connection, Tiling tiling) {
        return connection.minDelaySteps() == 0
                && !connection.from().isSource()
                && !CudaTypedSynapses.isLate(connection)
                && tiling.firstTiles().containsKey(connection.from().index());
    }

    private static List<Job> jobs(
            Partition partition, List<CudaGroup> groups, List<CudaConnection> connections, int stretch, int blocks) {
        Tiling tiling = partition.tiling();
        List<Job> jobs = new ArrayList<>();
        boolean renews =
                groups.stream().flatMap(made -> made.group.typed().stream()).anyMatch(TypedGroup::renewsApart);
        Set<Integer> readEarly = readEarly(connections);
        for (int index = 0; index < groups.size(); index++) {
            CompiledGroup group = groups.get(index).group;
            if (groups.get(index).isStepped()) {
                addNeurons(jobs, index, group, readEarly.contains(group.index()));
            }
        }
        for (int index = 0; index < connections.size(); index++) {
            CompiledConnection connection = connections.get(index).connection;
            Stage stage = CudaTypedSynapses.isLate(connection) ? Stage.LATE : Stage.MAIN;
            Optional<TypedSynapses> typed = connection.typed();
            if (typed.isEmpty() || !typed.get().onPre.isEmpty() || connection.releasesDopamine()) {
                jobs.add(scan(
                        stage,
                        "DELIVER",
                        index,
                        connection.from(),
                        isImmediate(connection, tiling) ? 1 : 0,
                        connection.span(),
                        stretch));
            }
            if (connection.isPlastic()) {
                jobs.add(scan(stage, "PAIR_ARRIVALS", index, connection.from(), 0, connection.span(), stretch));
            }
            if (connection.isPlastic()
                    || (typed.isPresent() && !typed.get().onPost.isEmpty())) {
                jobs.add(scan(stage, "PAIR_TARGET_SPIKES", index, connection.to(), 0, 1, stretch));
            }
            if (typed.isPresent()) {
                addSynapses(jobs, index, typed.get(), connections.get(index).synapses(), renews, blocks);
            }
        }
        jobs.removeIf(job -> job.items == 0);
        jobs.sort(Comparator.comparing(Job::stage));
        return jobs;
    }

    /** Returns the indices of the groups that synapses read before they move. */
    private static Set<Integer> readEarly(List<CudaConnection> connections) {
        Set<Integer> groups = new HashSet<>();
        for (CudaConnection made : connections) {
            if (made.typed != null) {
                TypedSynapses typed = made.typed.typed;
                if (typed.sum.reads(Owner.PRE) || typed.integrate.reads(Owner.PRE)) {
                    groups.add(made.connection.from().index());
                }
                if (typed.sum.reads(Owner.POST) || typed.integrate.reads(Owner.POST)) {
                    groups.add(made.connection.to().index());
                }
            }
        }
        return groups;
    }

    /** A group that is read early does the phases before it moves in stages of their own. */
    private static void addNeurons(List<Job> jobs, int index, CompiledGroup group, boolean readEarly) {
        int early = modes("CONCLUDING", "BEGINNING");
        if (readEarly) {
            jobs.add(new Job(Stage.BEGIN, group.tiles(), "INTEGRATE", index, 0, 0, early));
        }
        if (group.typed().filter(TypedGroup::renewsApart).isPresent()) {
            jobs.add(new Job(Stage.RENEW, group.tiles(), "INTEGRATE", index, 0, 0, modes("RENEWING")));
        }
        jobs.add(new Job(
                Stage.MAIN, group.tiles(), "INTEGRATE", index, 0, 0, modes("INTEGRATING") | (readEarly ? 0 : early)));
    }

    private static void addSynapses(
            List<Job> jobs, int index, TypedSynapses typed, long synapses, boolean renews, int blocks) {
        int each = (int) Math.min(MOST_SYNAPSES_A_THREAD, 1 + synapses / ((long) blocks * MOST_THREADS));
        int items = (int) ((synapses + 32L * each - 1) / (32L * each));
        int summing = typed.sum.isEmpty() ? 0 : modes("SUMMING");
        int moving = typed.integrate.isEmpty() ? 0 : modes("MOVING");
        int first = summing | (renews ? 0 : moving);
        jobs.add(new Job(Stage.SUM, first == 0 ? 0 : items, "STEP_SYNAPSES", index, 0, each, first));
        jobs.add(new Job(
                Stage.MOVE_SYNAPSES, renews && moving != 0 ? items : 0, "STEP_SYNAPSES", index, 0, each, moving));
    }

    static int modes(String... names) {
        int modes = 0;
        for (String name : names) {
            modes |= 1 << KernelTables.constant(name);
        }
        return modes;
    }

    private static Job scan(
            Stage stage, String task, int index, CompiledGroup group, int firstLag, int endLag, int stretch) {
        long threads = (long) group.tiles() * ((endLag - firstLag + stretch - 1) / stretch);
        return new Job(stage, (int) ((threads + 31) / 32), task, index, firstLag, stretch, 0);
    }

    int jobCount() {
        return jobs.size();
    }

    List<Struct> describe() {
        List<Struct> table = new ArrayList<>();
        int first = 0;
        for (Job job : jobs) {
            table.add(new Struct("Job")
                    .set("firstItem", first)
                    .set("endItem", first + job.items)
                    .set("task", job.task)
                    .set("index", job.index)
                    .set("firstLag", job.firstLag)
                    .set("stretch", job.stretch)
                    .set("modes", job.modes)
                    .restZero());
            first += job.items;
        }
        return table;
    }
}
