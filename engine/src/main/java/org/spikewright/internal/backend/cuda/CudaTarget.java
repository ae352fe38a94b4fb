package org.spikewright.internal.backend.cuda;

import java.util.List;
import java.util.stream.IntStream;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.dynamics.Background;
import org.spikewright.internal.dynamics.Channels;
import org.spikewright.internal.dynamics.Modulation;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.dynamics.Stamps;
import org.spikewright.internal.monitor.Trace;
import org.spikewright.internal.runtime.Bits;
import org.spikewright.internal.runtime.Probe;
import org.spikewright.internal.runtime.Variable;

/** A group of neurons of any model on a GPU, as its incoming synapses and its monitors see it. */
abstract class CudaTarget extends CudaGroup {
    final Channels channels;

    /** The length of each array of neurons, which is padded to whole tiles. */
    final long stride;

    /** Two sets of 64-bit sums. */
    final Buffer sums;

    final Buffer lastSpike;
    final Buffer releases;

    private final Modulation modulation;
    private final CudaProperty targetHz;
    private final Buffer rateEstimate;
    private final Buffer dopamine;
    private final Buffer backgrounds;

    CudaTarget(CompiledGroup group, Channels channels, State state, Recorder recorder) {
        super(group, state, recorder);
        this.channels = channels;
        CompiledNetwork network = state.network;
        stride = 32L * group.tiles();
        sums = gpu.filled(4 * stride * channels.count(), 0);
        lastSpike = gpu.filled(network.learns(group) ? 2L * group.size() : 0, Stamps.NEVER);
        releases = gpu.filled(network.getsDopamine(group) ? 2 : 0, 0);
        modulation = Modulation.of(group.spec(), network.grid());
        Property rates = group.targetHz();
        targetHz = new CudaProperty(state, group.size(), rates);
        rateEstimate = !modulation.hasHomeostasis()
                ? Buffer.NONE
                : gpu.holding(Bits.of(
                        IntStream.range(0, group.size()).mapToDouble(rates::get).toArray(), Double.SIZE));
        dopamine = gpu.filled(1, Float.floatToRawIntBits(modulation.dopamineBase()));
        backgrounds = gpu.holding(Struct.join(group.backgrounds(channels, network.grid()).stream()
                .map(this::describe)
                .toList()));
    }

    private Struct describe(Background background) {
        int[] thresholds = background.counts().thresholds();
        return new Struct("Background")
                .set("thresholds", gpu.holding(thresholds))
                .set("amount", background.amount())
                .set("neurons", Struct.range(background.firstNeuron(), background.endNeuron()))
                .set("thresholdCount", thresholds.length)
                .set("least", background.counts().least())
                .set("channel", background.route().channel())
                .set("feedsSlow", background.route().slowGain() != 0);
    }

    /** Returns whether it has no modulation and no monitor besides that of its spikes. */
    final boolean isBare() {
        return recorder.dopamineColumn(group) < 0
                && !rateEstimate.exists()
                && !releases.exists()
                && !recorder.probeColumns(group).exists();
    }

    @Override
    Struct describe(Script script) {
        return super.describe(script)
                .set("stride", stride)
                .set("bare", isBare() && !lastSpike.exists())
                .set("sums", sums)
                .set("lastSpike", lastSpike)
                .set("releases", releases)
                .set("probes", recorder.probeColumns(group))
                .set("backgrounds", backgrounds)
                .set("backgroundCount", group.spec().background().size())
                .set("targetHz", targetHz.describe())
                .set("rateEstimate", rateEstimate)
                .set("rateGain", modulation.rateGain())
                .set("rateDecay", modulation.rateDecay())
                .set("narrowRates", modulation.narrowRates())
                .set("homeostasisScale", modulation.scale())
                .set("windowS", modulation.windowS())
                .set("dopamine", dopamine)
                .set("dopamineColumn", recorder.dopamineColumn(group))
                .set("dopamineBase", modulation.dopamineBase())
                .set("dopamineDecay", Struct.of(modulation.dopamineDecay()));
    }

    /** Returns the probe for some traces. */
    abstract Probe probe(List<Trace> watched);

    @Override
    public void recordVariables(Trace trace) {
        recorder.addVariables(this, trace);
    }

    @Override
    public void recordDopamine(Trace trace) {
        recorder.addDopamine(group, trace);
    }

    @Override
    public int[] read(Variable variable, long step) {
        return switch (variable) {
            case LAST_SPIKE -> state.readLatest(lastSpike);
            case RATE_ESTIMATE -> Bits.of(Bits.doubles(gpu.download(rateEstimate), Double.SIZE), modulation.rateBits());
            default -> super.read(variable, step);
        };
    }

    @Override
    public void write(Variable variable, long step, int[] words) {
        switch (variable) {
            case LAST_SPIKE -> state.writeLatest(lastSpike, words);
            case RATE_ESTIMATE ->
                gpu.upload(rateEstimate, 0, Bits.of(Bits.doubles(words, modulation.rateBits()), Double.SIZE));
            default -> super.write(variable, step, words);
        }
    }

    @Override
    Rows rows(Variable variable, long step) {
        return switch (variable) {
            case DOPAMINE -> new Rows(dopamine, 1, 1, row -> 0);
            case RELEASED -> new Rows(releases, 1, 1, row -> step & 1);
            case ARRIVED ->
                new Rows(
                        sums,
                        channels.count(),
                        2 * group.size(),
                        row -> 2 * stride * ((step & 1) * channels.count() + row));
            default -> super.rows(variable, step);
        };
    }
}
