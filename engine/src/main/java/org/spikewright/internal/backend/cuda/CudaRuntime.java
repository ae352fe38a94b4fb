package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.dynamics.Stamps;
import org.spikewright.internal.partition.Partition;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.partition.Route;
import org.spikewright.internal.random.Draws;
import org.spikewright.internal.random.Philox;
import org.spikewright.internal.runtime.ConnectionRuntime;
import org.spikewright.internal.runtime.GroupRuntime;
import org.spikewright.internal.runtime.PartitionRuntime;
import org.spikewright.internal.runtime.SetupProgress;

/** A partition on a GPU. Its calls only queue work, so the host runs ahead of the device by up to a batch. */
public final class CudaRuntime implements PartitionRuntime {

    private static final int BUSY_WORD =
            KernelTables.member("Status", "busyNanos").offset() / 4;
    private static final int MOST_GRID_ROWS = 1024;
    private static final int SYNAPSES_AN_UPDATER = 4;

    private final Plan plan;
    private final Partition partition;
    private final Gpu gpu;
    private final State state;
    private final Recorder recorder;
    private final Script script;
    private final Map<Integer, Integer> groupPlaces = new HashMap<>();
    private final List<CudaGroup> groups = new ArrayList<>();
    /** In the order of their table, where those that one group reaches at once lie together. */
    private final Map<Integer, CudaConnection> connections = new LinkedHashMap<>();
    /** By the sender's index. */
    private final Map<Integer, RemoteSpikes> remoteSpikes = new HashMap<>();

    private final Schedule schedule;
    private final @Nullable CudaRings rings;

    private final Buffer status;
    private final Buffer normals;
    private Buffer tables = Buffer.NONE;
    private final StepKernel stepKernel;
    private final CUevent emitted;
    private final long mostPlasticSynapses;
    private CUfunction runSteps = new CUfunction();
    private Pinned outbox = Pinned.NONE;
    private long emittedTo = -1;
    private long baseStep;
    private long batchStep;
    private int batchSteps;

    private boolean learning = true;

    public static CudaRuntime generate(Plan plan, Partition partition, SetupProgress progress) {
        int number = partition.host().gpu();
        Gpu gpu = new Gpu(
                plan.takes(Placement.ForcedPath.SEPARATE_CONTEXTS) ? Context.separate(number) : Context.shared(number));
        try {
            return gpu.pooled(() -> new CudaRuntime(plan, partition, gpu, progress));
        } catch (RuntimeException | Error e) {
            gpu.close();
            throw e;
        }
    }

    private CudaRuntime(Plan plan, Partition partition, Gpu gpu, SetupProgress progress) {
        this.plan = plan;
        this.partition = partition;
        this.gpu = gpu;
        List<CompiledConnection> wanted = partition.connections();
        gpu.support();
        wanted.forEach(connection -> DeviceWiring.compileAhead(gpu, connection));

        state = new State(gpu, plan, partition);
        recorder = new Recorder(state, plan.batchSteps());
        script = new Script(state, plan, partition);
        partition.groups().forEach(group -> groupPlaces.put(group.index(), groupPlaces.size()));
        partition.groups().forEach(group -> groups.add(newGroup(group)));
        plan.routesTo(partition)
                .forEach(route -> remoteSpikes.put(route.from(), new RemoteSpikes(gpu, route, plan.historySteps())));
        List<CompiledConnection> ordered =
                wanted.stream().sorted(Comparator.comparingInt(this::emittedBy)).toList();
        stepKernel = new StepKernel(state, groups, ordered);
        stepKernel.compileAhead();
        double total = partition.synapses() + 1.0;
        double done = 0;
        for (CompiledConnection connection : ordered) {
            connections.put(connection.index(), connect(connection));
            done += connection.expectedSynapses();
            progress.reached(done / total);
        }
        mostPlasticSynapses = connections.values().stream()
                .filter(made -> made.connection.isPlastic())
                .mapToLong(CudaConnection::synapses)
                .max()
                .orElse(0);
        schedule = new Schedule(plan, partition, groups, List.copyOf(connections.values()), gpu.context);
        rings = state.rings == null
                ? null
                : new CudaRings(state.rings, groups, connections.values(), state, plan.batchSteps());
        status = gpu.filled(KernelTables.bytes("Status") / 4, 0);
        gpu.fill(status, 0, BUSY_WORD, -1);
        normals = partition.groups().stream()
                        .anyMatch(group ->
                                group.spec().noise() != null || group.typed().isPresent())
                ? gpu.normals()
                : Buffer.NONE;

        emitted = gpu.event();
    }

    private CudaGroup newGroup(CompiledGroup group) {
        if (group.isSource()) {
            return new CudaSources(group, state, recorder);
        }
        return group.typed().isPresent()
                ? new CudaTypedNeurons(group, state, recorder)
                : new CudaNeurons(group, this::placeOf, state, recorder);
    }

    private int placeOf(CompiledGroup group) {
        return Objects.requireNonNull(groupPlaces.get(group.index()));
    }

    /** Returns the place of the group whose warps queue a connection's first arrivals, or the place after the last. */
    private int emittedBy(CompiledConnection connection) {
        return Schedule.isImmediate(connection, state.tiling) ? placeOf(connection.from()) : groups.size();
    }

    private CudaConnection connect(CompiledConnection connection) {
        CudaTarget target = (CudaTarget) groups.get(placeOf(connection.to()));
        int slotWords = partition.slotted() ? CudaFootprint.slotWords(connection) : 0;
        for (Route route : plan.routesTo(partition)) {
            int at = route.groups().indexOf(connection.from());
            if (at >= 0) {
                return new CudaConnection(
                        connection, remote(route).history, route.offsets().get(at), target, slotWords, state);
            }
        }
        return new CudaConnection(
                connection, state.history, state.tiling.firstTile(connection.from()), target, slotWords, state);
    }

    private RemoteSpikes remote(Route route) {
        return Objects.requireNonNull(remoteSpikes.get(route.from()));
    }

    private void uploadTables() {
        List<Struct> all = new ArrayList<>(schedule.describe());
        List<Struct> fixed = new ArrayList<>();
        StepModule module = new StepModule();
        int[] immediate = new int[groups.size() + 1];
        connections.values().forEach(made -> immediate[emittedBy(made.connection)]++);
        for (int place = 0, first = 0; place < groups.size(); first += immediate[place++]) {
            Struct described =
                    groups.get(place).describe(script).set("immediate", Struct.range(first, first + immediate[place]));
            all.add(
                    groups.get(place) instanceof CudaTypedNeurons typed
                            ? typed.link(described, module, fixed)
                            : described);
        }
        connections.values().forEach(made -> all.add(describe(made, module)));
        all.addAll(fixed);
        long words = KernelTables.bytes("Partition") / 4
                + all.stream().mapToLong(struct -> struct.words().length).sum();
        if (words != tables.words()) {
            gpu.free(tables);
            tables = gpu.allocate(words);
        }
        all.add(0, header());
        gpu.upload(tables, 0, Struct.join(all));
        runSteps = stepKernel.of(module, 4 * tables.words());
        if (rings != null) {
            rings.admit(runSteps);
            rings.uploadInlets(groupPlaces);
        }
        state.changed = false;
    }

    private Struct describe(CudaConnection made, StepModule module) {
        Struct described = made.describe(placeOf(made.connection.to()), baseStep);
        if (made.typed == null) {
            return described;
        }
        Struct shared = new Struct("TypedSynapses")
                .set("normals", normals)
                .set("status", status)
                .set("baseStep", baseStep)
                .set("era", era())
                .set("learning", learning)
                .set("targetStride", state.tiling.tiles())
                .set("historyMask", plan.historySteps() - 1);
        return described.set(
                "typed", made.typed.link(shared, module, group -> (CudaTypedNeurons) groups.get(placeOf(group))));
    }

    private Struct header() {
        CompiledNetwork network = plan.network();
        Receptors receptors = state.receptors;
        Struct header = new Struct("Partition")
                .set("history", state.history.buffer())
                .set("normals", normals)
                .set("script", script.rows())
                .set("frameColumns", recorder.frameColumns)
                .set("spikeCounts", recorder.spikeCounts)
                .set("status", status)
                .set("baseStep", baseStep)
                .set("era", era())
                .set("jobCount", schedule.jobCount())
                .set("groupCount", groups.size())
                .set("connectionCount", connections.size())
                .set("stageCount", schedule.stageEnds.size())
                .set("tableBytes", 4 * tables.words())
                .set("itemsARound", Schedule.ITEMS_A_ROUND)
                .set("queueLimit", plan.takes(Placement.ForcedPath.TINY_QUEUE) ? 1 : Integer.MAX_VALUE)
                .set("tiles", state.tiling.tiles())
                .set("neuronTiles", state.tiling.neuronTiles())
                .set("historyMask", plan.historySteps() - 1)
                .set("scriptWords", script.rowWords)
                .set("frameWords", recorder.frameWords)
                .set("sourceLead", network.grid().sourceLead())
                .set("receptorKind", receptors.kind().name())
                .set("channels", receptors.channels())
                .set("substeps", network.substeps().count())
                .set("rungeKutta", network.substeps().rungeKutta())
                .set("substepMs", network.substeps().lengthMs())
                .set("chancePerHz", Draws.chancePerHz(network.grid()))
                .set("updateScale", network.resolved().weightUpdate().scale())
                .set("updateDecay", network.resolved().weightUpdate().decay());
        for (int variable = 0; variable < receptors.decay().size(); variable++) {
            header.set("decay", variable, Struct.of(receptors.decay().get(variable)))
                    .set("scale", variable, receptors.scale().get(variable));
        }
        for (int stage = 0; stage < Math.max(1, schedule.stageEnds.size()); stage++) {
            header.set("stageEnds", stage, schedule.stageEnds.isEmpty() ? 0 : schedule.stageEnds.get(stage));
        }
        return header;
    }

    /** What arrives before step 0 draws as in that step. */
    private int era() {
        return Philox.purpose(0, Math.max(0, baseStep));
    }

    private Struct launch(long step, int steps, boolean arrived) {
        return new Struct("Launch")
                .set("partition", tables)
                .set("frames", recorder.frames())
                .set("batchStep", batchStep)
                .set("step", step)
                .set("steps", steps)
                .set("learning", learning)
                .set("arrived", arrived);
    }

    @Override
    public GroupRuntime group(CompiledGroup group) {
        return groups.get(placeOf(group));
    }

    @Override
    public ConnectionRuntime connection(CompiledConnection connection) {
        return Objects.requireNonNull(connections.get(connection.index()));
    }

    @Override
    public void setLearning(boolean on) {
        learning = on;
        state.changed = true;
    }

    @Override
    public void prepare() {
        recorder.layOut();
        if (state.changed) {
            uploadTables();
        }
    }

    @Override
    public void beginBatch(long step, int steps) {
        long base = step & -Stamps.AGE_STEPS;
        state.changed |= base != baseStep;
        baseStep = base;
        batchStep = step;
        batchSteps = steps;
        recorder.beginBatch();
        script.upload(step, steps);
        prepare();
        gpu.launch(
                "emitSources",
                (long) steps * (state.tiling.tiles() - state.tiling.neuronTiles()),
                1,
                launch(step, steps, false));
    }

    @Override
    public void send(Route route, long fromStep, long toStep, int[] message) {
        int words = (int) (toStep - fromStep) * route.tiles();
        if (outbox.words().capacity() < words) {
            gpu.free(outbox);
            outbox = gpu.pin(words);
        }
        state.history.copyOut(gpu, fromStep, toStep, route.firstTile(), route.tiles(), outbox);
        gpu.await();
        outbox.words().get(0, message, 0, words);
    }

    @Override
    public void receive(Route route, long fromStep, long toStep, int[] message) {
        remote(route).receive(fromStep, toStep, message);
    }

    @Override
    public void offer(long toStep) {
        if (emittedTo != toStep) {
            gpu.context.enter();
            Driver.check(JCudaDriver.cuEventRecord(emitted, gpu.work), "sending spikes");
            emittedTo = toStep;
        }
    }

    @Override
    public boolean pull(Route route, PartitionRuntime sender, long fromStep, long toStep) {
        if (!(sender instanceof CudaRuntime peer)
                || plan.takes(Placement.ForcedPath.HOST_TRANSPORT)
                || !remote(route).reaches(peer.gpu)) {
            return false;
        }
        remote(route).pull(peer.gpu, peer.state.history, peer.emitted, fromStep, toStep);
        return true;
    }

    @Override
    public void start(long step, int steps, boolean arrived) {
        if (rings != null) {
            rings.start(runSteps, launch(step, steps, arrived), step, steps, arrived, learning);
            return;
        }
        if (schedule.items == 0) {
            return;
        }
        gpu.context.enter();
        Pointer arguments = Gpu.arguments(launch(step, steps, arrived));
        int result = schedule.blocks == 1
                ? JCudaDriver.cuLaunchKernel(runSteps, 1, 1, 1, schedule.threads, 1, 1, 0, gpu.work, arguments, null)
                : JCudaDriver.cuLaunchCooperativeKernel(
                        runSteps, schedule.blocks, 1, 1, schedule.threads, 1, 1, 0, gpu.work, arguments);
        Driver.check(result, "launching a kernel");
    }

    @Override
    public void finish() {}

    @Override
    public void updateWeights() {
        state.arrivalsChanged |= mostPlasticSynapses > 0;
        long threads = (mostPlasticSynapses + SYNAPSES_AN_UPDATER - 1) / SYNAPSES_AN_UPDATER;
        gpu.launch(
                "updateWeights",
                Math.min(threads, 1 << 18),
                Math.min(connections.size(), MOST_GRID_ROWS),
                launch(0, 0, false));
    }

    @Override
    public void endBatch() {
        recorder.endBatch(launch(batchStep, batchSteps, false), batchStep, batchSteps);
    }

    @Override
    public void settle() {
        recorder.settle();
        gpu.await();
    }

    @Override
    public long recordedUntil() {
        return recorder.recordedUntil();
    }

    @Override
    public @Nullable Fault fault() {
        return recorder.fault();
    }

    @Override
    public long[] spikeCounts() {
        return recorder.spikeCounts(partition.groups());
    }

    @Override
    public double busySeconds() {
        long[] nanos = new long[1];
        gpu.download(status, BUSY_WORD, Pointer.to(nanos), 2);
        return nanos[0] / 1e9;
    }

    @Override
    public long bytes() {
        return gpu.bytes();
    }

    @Override
    public void stop() {
        recorder.stop();
        gpu.stop();
    }

    @Override
    public void close() {
        stop();
        gpu.close();
    }
}
