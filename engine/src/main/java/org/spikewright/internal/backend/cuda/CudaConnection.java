package org.spikewright.internal.backend.cuda;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.SynapseGenerator;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.dynamics.ShortTermRule;
import org.spikewright.internal.dynamics.Stamps;
import org.spikewright.internal.dynamics.StdpTables;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.runtime.Bits;
import org.spikewright.internal.runtime.ConnectionRuntime;
import org.spikewright.internal.runtime.Variable;
import org.spikewright.internal.wiring.Wiring;

/** One connection on a GPU, and its {@code Connection} in {@code tables.cuh}. */
final class CudaConnection implements ConnectionRuntime {

    private static final int WIDE_FROM = 24;

    final CompiledConnection connection;
    final @Nullable CudaTypedSynapses typed;

    private final State state;
    private final Gpu gpu;
    final CudaTarget target;
    final History source;
    final int sourceTile;
    final CudaSynapses synapses;
    private final Buffer slots;
    private final Buffer byArrival;
    private final Buffer byTarget;
    private final Buffer columnStart;
    private final Buffer columnSegment;
    private final Buffer columnOf;
    private final Buffer lastArrival;
    private final Buffer onArrival;
    private final Buffer onTargetSpike;
    private final Buffer stp;
    private final Buffer efficacies;
    private float oneWeight;
    private float gain;

    /** Takes the ring that holds its source's spikes, and the source's first tile there. */
    CudaConnection(
            CompiledConnection connection,
            History source,
            int sourceTile,
            CudaTarget target,
            int slotWords,
            State state) {
        this.connection = connection;
        this.source = source;
        this.sourceTile = sourceTile;
        this.target = target;
        this.state = state;
        gpu = state.gpu;
        synapses = new CudaSynapses(gpu, connection);
        if (state.rings != null) {
            synapses.slice(state.rings.of(connection.to()));
        }
        slots = synapses.slots(state.rings == null ? slotWords : 0);
        gain = (float) connection.spec().gain();
        oneWeight = SynapseGenerator.oneWeight(connection);
        Connection.Stdp stdp = connection.spec().stdp();
        long plastic = stdp == null ? 0 : synapses.size();
        byArrival = gpu.filled(plastic, 0);
        byTarget = gpu.filled(plastic, 0);
        boolean hasColumns = stdp != null
                || connection.typed().filter(type -> !type.onPost.isEmpty()).isPresent();
        columnSegment = gpu.allocate(hasColumns ? synapses.size() : 0);
        Buffer columns = gpu.allocate(columnSegment.words());
        columnStart = gpu.filled(hasColumns ? connection.to().size() + 1L : 0, 0);
        lastArrival = gpu.filled(stdp == null ? 0 : 2 * connection.segments(), Stamps.NEVER);
        onArrival = stdp == null ? Buffer.NONE : gpu.holding(StdpTables.onArrival(stdp.curve(), connection.grid()));
        onTargetSpike =
                stdp == null ? Buffer.NONE : gpu.holding(StdpTables.onTargetSpike(stdp.curve(), connection.grid()));
        if (columns.exists()) {
            synapses.listColumns(columnStart, columnSegment, columns);
        }
        typed = connection.typed().isPresent() ? new CudaTypedSynapses(connection, synapses, columns, state) : null;
        // A type keeps the inverse instead.
        columnOf = typed == null ? columns : Buffer.NONE;
        gpu.free(typed == null ? Buffer.NONE : columns);
        stp = connection.spec().stp() == null ? Buffer.NONE : gpu.holding(Variable.restingStp(connection));
        efficacies = gpu.filled(stp.exists() ? connection.segments() : 0, 0);
    }

    /** Returns the {@code Width} that suits so many runs of synapses. */
    private String width(long runs) {
        double mean = (double) connection.expectedSynapses() / runs;
        return mean >= WIDE_FROM ? "WIDE" : mean >= CudaFootprint.SHARED_SEGMENT_FROM ? "MEDIUM" : "NARROW";
    }

    /** Takes its target's place in the partition's table, and the partition's {@code baseStep}. */
    Struct describe(int targetPlace, long baseStep) {

        Receptors.Route route = connection.route(target.channels);
        ShortTermRule shortTerm = connection.shortTerm().orElse(new ShortTermRule(1, 0, 0));
        Connection.Stdp stdp = connection.spec().stdp();
        return new Struct("Connection")
                .set("segmentStart", synapses.starts)
                .set("post", synapses.post)
                .set("weights", synapses.weights)
                .set("slots", synapses.weights.exists() ? Buffer.NONE : slots)
                .set("sums", target.sums.addressOf(2L * route.channel() * target.stride))
                .set("releases", connection.releasesDopamine() ? target.releases : Buffer.NONE)
                .set("sourceSpikes", source.buffer().addressOf(sourceTile))
                .set("targetSpikes", state.history.buffer().addressOf(target.firstTile))
                .set("byArrival", byArrival)
                .set("byTarget", byTarget)
                .set("columnStart", columnStart)
                .set("columnSegment", columnSegment)
                .set("columnOf", columnOf)
                .set("lastArrival", lastArrival)
                .set("lastSpike", target.lastSpike)
                .set("onArrival", onArrival)
                .set("onTargetSpike", onTargetSpike)
                .set("typed", Buffer.NONE)
                .set("stp", stp)
                .set("efficacies", efficacies)
                .set("stpU", shortTerm.u())
                .set("keptU", shortTerm.keptU())
                .set("keptX", shortTerm.keptX())
                .set("parityStride", target.channels.count() * target.stride)
                .set("slowOffset", 2 * target.stride)
                .set("sourceStride", source.tiles())
                .set("sourceTiles", connection.from().tiles())
                .set("targetTiles", connection.to().tiles())
                .set("minDelaySteps", connection.minDelaySteps())
                .set("span", connection.span())
                .set("spanShift", connection.span() + Math.floorMod(baseStep, connection.span()) - baseStep)
                .set("rowWidth", width(connection.segments()))
                .set("columnWidth", width(connection.to().size()))
                .set("lastArrivalLag", onArrival.words() - 1)
                .set("lastTargetLag", onTargetSpike.words() - 1)
                .set("target", targetPlace)
                .set("gated", stdp != null && stdp.dopamine())
                .set("synapses", synapses.size())
                .set("oneWeight", oneWeight)
                .set("gain", gain)
                .set("fastGain", route.gain())
                .set("slowGain", route.slowGain())
                .set("maxWeight", connection.maxWeight());
    }

    SlicedRows rows() {
        return Objects.requireNonNull(synapses.rows);
    }

    /** Takes whether it is for the slow channel, and its {@code Sender}. */
    Struct describeInlet(boolean slow, int sender) {
        Receptors.Route route = connection.route(target.channels);
        int channel = route.channel() + (slow ? 2 : 0);
        return new Struct("Inlet")
                .set("unused", 0)
                .set("placeBits", rows().packing().placeBits())
                .set("ring", rows().target().ring(channel))
                .set("starts", rows().starts())
                .set("synapses", rows().synapses())
                .set("weights", connection.isPlastic() ? rows().weights() : synapses.weights)
                .set("spikes", source.buffer().addressOf(sourceTile))
                .set("reach", rows().reach())
                .set("oneWeight", oneWeight)
                .set("gain", gain)
                .set("countsPerUnit", (slow ? route.slowGain() : route.gain()) / Receptors.UNIT)
                .set("channel", channel)
                .set("sender", sender)
                .set("spikeStride", source.tiles())
                .set("minDelaySteps", connection.minDelaySteps())
                .set("span", connection.span());
    }

    private void changed() {
        state.changed = true;
        state.arrivalsChanged = true;
    }

    @Override
    public long synapses() {
        return synapses.size();
    }

    @Override
    public Wiring wiring() {
        return synapses.canonical().wiring;
    }

    @Override
    public void setGain(float value) {
        gain = value;
        changed();
    }

    @Override
    public void mapWeights(float scale, float bias) {
        oneWeight = connection.weights().cut(oneWeight * scale + bias);
        changed();
        Buffer weights = synapses.weights;
        gpu.launch(
                "mapWeights",
                weights.words(),
                1,
                new Struct("WeightMap")
                        .set("weights", weights)
                        .set("count", weights.words())
                        .set("scale", scale)
                        .set("bias", bias)
                        .set("minWeight", connection.weights().floor())
                        .set("maxWeight", connection.maxWeight()));
    }

    @Override
    public void setFixed(int index, Property values) {
        Objects.requireNonNull(typed).setFixed(index, values);
    }

    @Override
    public int[] readRecords(int[] listed) {
        return Objects.requireNonNull(typed).read(listed);
    }

    @Override
    public int[] read(Variable variable) {
        if (variable == Variable.WEIGHT && !synapses.weights.exists()) {
            return Bits.of(Property.of(oneWeight).slice(0, wiring().size()));
        }
        return switch (variable) {
            case LAST_ARRIVAL -> state.readLatest(lastArrival);
            case STP, EFFICACY -> gpu.download(buffer(variable));
            case RECORDS -> Objects.requireNonNull(typed).read();
            default -> {
                int[] onDevice = gpu.download(buffer(variable));
                yield Arrays.stream(places(variable))
                        .map(place -> onDevice[place])
                        .toArray();
            }
        };
    }

    @Override
    public void write(Variable variable, int[] words) {
        state.arrivalsChanged = true;
        if (variable == Variable.WEIGHT && !synapses.weights.exists()) {
            synapses.weights = gpu.allocate(synapses.size());
            state.changed = true;
        }
        switch (variable) {
            case LAST_ARRIVAL -> state.writeLatest(lastArrival, words);
            case STP, EFFICACY -> gpu.upload(buffer(variable), 0, words);
            case RECORDS -> Objects.requireNonNull(typed).write(words);
            default -> {
                int[] places = places(variable);
                int[] onDevice = new int[words.length];
                for (int i = 0; i < words.length; i++) {
                    onDevice[places[i]] = words[i];
                }
                gpu.upload(buffer(variable), 0, onDevice);
            }
        }
    }

    private Buffer buffer(Variable variable) {
        return switch (variable) {
            case PENDING_BY_ARRIVAL -> byArrival;
            case PENDING_BY_TARGET -> byTarget;
            case STP -> stp;
            case EFFICACY -> efficacies;
            default -> synapses.weights;
        };
    }

    /** Returns where each synapse of the wiring lies in a variable's array. */
    private int[] places(Variable variable) {
        int[] byRow = synapses.canonical().place;
        if (variable != Variable.PENDING_BY_TARGET) {
            return byRow;
        }
        int[] columns = gpu.download(columnOf);
        return Arrays.stream(byRow).map(place -> columns[place]).toArray();
    }
}
