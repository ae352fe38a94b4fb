package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.JCudaDriver;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.runtime.GroupState;

/** The device memory, the tables and the launches of a partition that runs in {@code rings.cuh}. */
final class CudaRings {
    private final RingLayout layout;
    private final State state;
    private final Gpu gpu;
    /** A connection into its fast channel, or into the slow one. */
    private record Inlet(CudaConnection made, boolean slow, boolean fromOwnSource) {}

    private final List<Inlet> inlets = new ArrayList<>();
    private final List<LatePairing> pairings;
    private final Buffer far;
    private final Buffer mail;
    private final Buffer slices;
    private final Buffer inletTable;

    /** The latest stamps that have been delivered: the partition's own, and those of the others. */
    private long ownStamp;

    private long remoteStamp;
    private long tag;

    CudaRings(
            RingLayout layout,
            List<CudaGroup> groups,
            Collection<CudaConnection> connections,
            State state,
            int batchSteps) {
        this.layout = layout;
        this.state = state;
        gpu = state.gpu;
        pairings = connections.stream()
                .filter(made -> made.connection.isPlastic())
                .map(made -> new LatePairing(made, state, batchSteps))
                .toList();
        far = gpu.allocate(layout.farWords());
        mail = gpu.filled(layout.mailWords(), 0);
        List<Struct> table = new ArrayList<>();
        long farWord = 0;
        for (int place = 0; place < groups.size(); place++) {
            if (groups.get(place) instanceof CudaTarget target) {
                RingLayout.Sliced sliced = layout.of(target.group);
                List<Inlet> own = connections.stream()
                        .filter(made -> made.connection.to().index() == target.group.index())
                        .flatMap(made -> Stream.of(false, true)
                                .filter(slow -> !slow
                                        || made.connection
                                                        .route(target.channels)
                                                        .slowGain()
                                                != 0)
                                .map(slow -> new Inlet(
                                        made,
                                        slow,
                                        made.connection.from().isSource()
                                                && state.tiling
                                                        .firstTiles()
                                                        .containsKey(made.connection
                                                                .from()
                                                                .index()))))
                        .sorted(Comparator.comparing(inlet -> !inlet.fromOwnSource))
                        .toList();
                Struct shared = describe(sliced)
                        .set("group", place)
                        .set("firstInlet", inlets.size())
                        .set("inletCount", own.size())
                        .set(
                                "sourceInlets",
                                own.stream().filter(Inlet::fromOwnSource).count());
                long farWords = sliced.farWords();
                for (int index = 0; index < sliced.count(); index++, farWord += farWords) {
                    int first = index * sliced.stride();
                    int tiles = Math.min(sliced.stride(), 32 * target.group.tiles() - first) / 32;
                    table.add(shared.copy()
                            .set("index", index)
                            .set("first", first)
                            .set("tiles", tiles)
                            .set("perQuads", reciprocal(8 * tiles))
                            .set("far", far.addressOf(farWord)));
                }
                inlets.addAll(own);
            }
        }
        slices = gpu.holding(Struct.join(table));
        inletTable = gpu.allocate((long) KernelTables.bytes("Inlet") / 4 * inlets.size());
    }

    /** Returns what the slices of a group have in common. */
    private static Struct describe(RingLayout.Sliced sliced) {
        CompiledGroup group = sliced.group();
        List<GroupState.Stored> arrays = sliced.stateWords() == 0 ? List.of() : GroupState.stored(group);
        int stateWords =
                arrays.stream().mapToInt(array -> array.bits() / Integer.SIZE).sum();
        Struct slice = new Struct("Slice")
                .restZero()
                .set("count", sliced.count())
                .set("overflows", IntStream.range(0, sliced.slots().size()).anyMatch(sliced::overflows))
                .set("stride", sliced.stride())
                .set("laneBits", sliced.laneBits())
                .set("farMask", sliced.farSlots() - 1)
                .set("channels", sliced.slots().size())
                .set("bytes", sliced.sharedBytes())
                .set("stateArrays", arrays.size())
                .set("stateWords", stateWords)
                .set("receptorWords", sliced.stateWords() - stateWords)
                .set(
                        "wideArrays",
                        IntStream.range(0, arrays.size())
                                .filter(i -> arrays.get(i).bits() == Long.SIZE)
                                .mapToLong(i -> 1L << i)
                                .sum());
        // The kernel clears shared memory from the first ring on, so even a group without channels must say where that
        // is.
        slice.set("rings", 0, new Struct("Ring").restZero().set("offset", sliced.stateBytes()));
        for (int channel = 0; channel < sliced.slots().size(); channel++) {
            slice.set("rings", channel, sliced.ring(channel));
        }
        return slice;
    }

    /** The kernel divides small numbers by taking the high half of a product with this. */
    private static long reciprocal(int divisor) {
        return ((1L << 32) + divisor - 1) / divisor;
    }

    /** Takes the place of each of the partition's own groups in its table. */
    void uploadInlets(Map<Integer, Integer> groupPlaces) {
        gpu.upload(
                inletTable,
                0,
                Struct.join(inlets.stream()
                        .map(inlet -> {
                            CompiledGroup from = inlet.made.connection.from();
                            Integer place = groupPlaces.get(from.index());
                            return inlet.made.describeInlet(
                                    inlet.slow,
                                    place == null
                                            ? KernelTables.constant("REMOTE")
                                            : from.isSource()
                                                    ? KernelTables.constant("SOURCE")
                                                    : KernelTables.constant("FIRST_GROUP") + place);
                        })
                        .toList()));
    }

    /** Lets a newly loaded kernel have the shared memory. */
    void admit(CUfunction kernel) {
        Driver.check(
                JCudaDriver.cuFuncSetAttribute(
                        kernel,
                        CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                        layout.sharedBytes()),
                "setting up");
    }

    void start(CUfunction kernel, Struct launch, long step, int steps, boolean arrived, boolean learning) {
        pairings.forEach(LatePairing::beforeLaunch);
        if (state.arrivalsChanged) {
            pairings.forEach(LatePairing::refreshRows);
            gpu.fill(far, 0, far.words(), 0);
            ownStamp = step - state.network.maxDelaySteps() - 1;
            remoteStamp = ownStamp;
            state.arrivalsChanged = false;
        }
        Struct arguments = new Struct("RingLaunch")
                .set("launch", launch)
                .set("slices", slices)
                .set("inlets", inletTable)
                .set("mail", mail)
                .set("tag", tag)
                .set("step", step)
                .set(
                        "modes",
                        steps == 0
                                ? Schedule.modes("CONCLUDING")
                                : Schedule.modes("CONCLUDING", "BEGINNING", "INTEGRATING"))
                .set("historyMask", state.history.steps() - 1)
                .set("historyTiles", state.history.tiles())
                .set("exchangeSteps", layout.exchangeSteps())
                .set("lanes", layout.lanes())
                .set("readers", layout.readers())
                .set("perLanes", reciprocal(layout.lanes()))
                .set("rounds", layout.rounds())
                .set("ownStamps", step - ownStamp)
                .set("remoteStamps", step - remoteStamp);
        gpu.context.enter();
        Driver.check(
                JCudaDriver.cuLaunchCooperativeKernel(
                        kernel,
                        layout.blocks(),
                        1,
                        1,
                        layout.threads(),
                        1,
                        1,
                        layout.sharedBytes(),
                        gpu.work,
                        Gpu.arguments(arguments)),
                "launching a kernel");
        int concluded = Math.max(1, steps) - (arrived ? 1 : 0);
        if (concluded > 0) {
            pairings.forEach(pairing -> pairing.pair(step + (arrived ? 1 : 0), concluded, learning));
        }
        // The spikes of the last exchange only go to the history.
        int posted = Math.max(0, steps - 1) / layout.exchangeSteps();
        tag += posted;
        ownStamp = step + (long) posted * layout.exchangeSteps();
        remoteStamp = step;
    }
}
