package org.spikewright.internal.backend.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.dynamics.Background;
import org.spikewright.internal.dynamics.Channels;
import org.spikewright.internal.dynamics.Modulation;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.dynamics.Stamps;
import org.spikewright.internal.monitor.Trace;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.random.Philox;
import org.spikewright.internal.runtime.Bits;
import org.spikewright.internal.runtime.PartitionRuntime;
import org.spikewright.internal.runtime.Probe;
import org.spikewright.internal.runtime.Variable;

/** A group of neurons of any model, as its incoming synapses and its monitors see it. */
abstract class CpuTarget extends CpuGroup {

    final Modulation modulation;
    final ArrivalSums[] arrivals;

    /** Empty unless plastic synapses end here. */
    final int[] lastSpike;

    /** Empty without homeostasis. */
    final double[] rateEstimate;

    final Property targetHz;

    /** Dopaminergic arrivals by slice and step, or none without such input. They are added up when the slices are done. */
    final int[][] releases;

    float dopamine;

    /** What the monitors want noted, once any does. */
    @Nullable
    Frames frames;

    private final Channels channels;
    private final Background[] backgrounds;
    private final int batchSteps;
    private final List<Trace> traces = new ArrayList<>();
    private boolean probed = true;
    private @Nullable Trace dopamineTrace;
    private final int[] dopamineRow = new int[1];

    CpuTarget(CompiledGroup group, Channels channels, CpuLayout layout, Plan plan, Heap heap) {
        super(group, layout, plan, heap);
        this.channels = channels;
        batchSteps = plan.batchSteps();
        modulation = Modulation.of(group.spec(), grid);
        backgrounds = group.backgrounds(channels, grid).stream().toArray(Background[]::new);
        arrivals = Arrays.stream(slices)
                .map(slice -> new ArrivalSums(
                        slice, channels.count(), layout.sumSteps(group), layout.neuronBits(group), heap))
                .toArray(ArrivalSums[]::new);
        lastSpike = heap.ints(plan.network().learns(group) ? group.size() : 0, Stamps.NEVER);
        releases = new int[plan.network().getsDopamine(group) ? slices.length : 0][batchSteps];
        dopamine = modulation.dopamineBase();
        targetHz = group.targetHz();
        rateEstimate = IntStream.range(0, modulation.hasHomeostasis() ? group.size() : 0)
                .mapToDouble(targetHz::get)
                .toArray();
        heap.count(8L * rateEstimate.length);
    }

    Receptors.Route route(CompiledConnection connection) {
        return connection.route(channels);
    }

    boolean hasBackground() {
        return backgrounds.length > 0;
    }

    /** Adds the background arrivals that are drawn in a step to the sums of some neurons, which start at a place. */
    void addBackground(long step, ArrivalSums sums, int place, int first, int count, Workspace workspace) {
        for (int source = 0; source < backgrounds.length; source++) {
            Background background = backgrounds[source];
            int from = Math.max(0, background.firstNeuron() - first);
            int to = Math.min(count, background.endNeuron() - first);
            if (from >= to) {
                continue;
            }
            int[] counts = workspace.drawWords(group.key(), first, count, step, Philox.BACKGROUND, source);
            background.counts().drawAll(counts, from, to);
            int channel = background.route().channel();
            add(counts, from, to, background.amount(), sums.channels[channel], place);
            if (background.route().slowGain() != 0) {
                add(counts, from, to, background.amount(), sums.channels[channel + 2], place);
            }
        }
    }

    private static void add(int[] counts, int from, int to, long amount, long[] sums, int place) {
        for (int i = from; i < to; i++) {
            sums[place + i] += counts[i] * amount;
        }
    }

    /** Keeps a slice's rate estimates and spike times, once its step is done. */
    void track(SpikeRing slice, long step) {
        if (rateEstimate.length > 0) {
            for (int i = 0; i < slice.count(step); i++) {
                int neuron = slice.neurons(step)[i];
                rateEstimate[neuron] = modulation.afterSpike(rateEstimate[neuron]);
            }
            for (int neuron = slice.first; neuron < slice.end; neuron++) {
                rateEstimate[neuron] = modulation.afterStep(rateEstimate[neuron]);
            }
        }
        if (lastSpike.length > 0) {
            for (int i = 0; i < slice.count(step + 1); i++) {
                lastSpike[slice.neurons(step + 1)[i]] = (int) (step + 1);
            }
        }
    }

    boolean followsDopamine() {
        return releases.length > 0 || dopamineTrace != null;
    }

    /** Brings the dopamine up to date after an epoch. Only weight updates read it, and they come between epochs. */
    void followDopamine(long fromStep, long toStep) {
        for (long step = fromStep; step < toStep; step++) {
            dopamine += Modulation.DOPAMINE_RELEASE * (float) Integer.toUnsignedLong(released(step));
            setReleased(step, 0);
            if (dopamine > modulation.dopamineBase()) {
                dopamine = modulation.dopamineDecay().apply(dopamine);
            }
            if (dopamineTrace != null) {
                dopamineRow[0] = Float.floatToRawIntBits(dopamine);
                dopamineTrace.append(step, dopamineRow, 0);
            }
        }
    }

    private int released(long step) {
        int count = 0;
        for (int[] slice : releases) {
            count += slice[(int) step & (slice.length - 1)];
        }
        return count;
    }

    private void setReleased(long step, int count) {
        for (int slice = 0; slice < releases.length; slice++) {
            releases[slice][(int) step & (batchSteps - 1)] = slice == 0 ? count : 0;
        }
    }

    /** Returns the first step that left a number not finite, if one has. */
    abstract PartitionRuntime.@Nullable Fault fault();

    /** Returns the probe for some traces. */
    abstract Probe probe(List<Trace> watched);

    /** Has the neurons fill new frames from now on. */
    abstract void fill(Frames made);

    /** Does what the monitors that were added since the last call need. */
    void prepare() {
        if (!probed) {
            frames = new Frames(probe(traces), batchSteps);
            fill(frames);
            probed = true;
        }
    }

    @Override
    void collect(long fromStep, long toStep) {
        super.collect(fromStep, toStep);
        if (frames != null) {
            frames.handOver(fromStep, toStep);
        }
    }

    @Override
    public void recordVariables(Trace trace) {
        traces.add(trace);
        probed = false;
    }

    @Override
    public void recordDopamine(Trace trace) {
        dopamineTrace = trace;
    }

    @Override
    public int[] read(Variable variable, long step) {
        return switch (variable) {
            case LAST_SPIKE -> lastSpike.clone();
            case RATE_ESTIMATE -> Bits.of(rateEstimate, modulation.rateBits());
            case DOPAMINE -> Bits.of(new float[] {dopamine});
            case RELEASED -> new int[] {released(step)};
            case ARRIVED -> {
                long[] sums = new long[channels.count() * group.size()];
                Arrays.stream(arrivals).forEach(slice -> slice.copyTo(step, sums));
                yield Bits.of(sums);
            }
            default -> super.read(variable, step);
        };
    }

    @Override
    public void write(Variable variable, long step, int[] words) {
        switch (variable) {
            case LAST_SPIKE -> System.arraycopy(words, 0, lastSpike, 0, words.length);
            case RATE_ESTIMATE ->
                System.arraycopy(Bits.doubles(words, modulation.rateBits()), 0, rateEstimate, 0, rateEstimate.length);
            case DOPAMINE -> dopamine = Float.intBitsToFloat(words[0]);
            case RELEASED -> setReleased(step, words[0]);
            case ARRIVED -> {
                long[] sums = Bits.longs(words);
                Arrays.stream(arrivals).forEach(slice -> slice.copyFrom(step, sums));
            }
            default -> super.write(variable, step, words);
        }
    }
}
