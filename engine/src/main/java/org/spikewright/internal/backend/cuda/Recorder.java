package org.spikewright.internal.backend.cuda;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jcuda.Pointer;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;
import org.spikewright.SimulationException;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.monitor.SpikeLog;
import org.spikewright.internal.monitor.Trace;
import org.spikewright.internal.runtime.PartitionRuntime;
import org.spikewright.internal.runtime.Probe;

/**
 * Brings what a GPU records to the monitors. Each step fills a frame, and a batch's frames travel in one copy on a stream
 * of their own. Two sets of buffers take turns, so the host reads one batch while the GPU runs the next.
 */
final class Recorder {
    /** The fault comes before the frames, as {@code FRAMES_HEADER} says. */
    private static final int HEADER_WORDS = 2;

    /** As {@code noteFault} in {@code tracking.cuh} packs a fault. */
    private static final int STORED_BITS = 10;

    private static final int COLLECTING_ROWS = 8;

    private record Probed(int column, Probe probe) {}

    private record Column(int index, Trace trace) {}

    private static final class Tray {
        final CUevent filled;
        final CUevent delivered;
        Buffer frames = Buffer.NONE;
        Pinned copy = Pinned.NONE;
        long step;
        int steps;

        Tray(Gpu gpu) {
            filled = gpu.event();
            delivered = gpu.event();
        }
    }

    final Buffer frameColumns;
    final Buffer spikeCounts;
    int frameWords;

    private final State state;
    private final Gpu gpu;
    private final int batchSteps;
    private final CUstream copying;
    private final Tray[] trays;
    private final Map<CompiledGroup, SpikeLog> spikes = new LinkedHashMap<>();
    private final Map<CompiledGroup, Trace> dopamine = new LinkedHashMap<>();
    private final Map<CudaTarget, List<Trace>> variables = new LinkedHashMap<>();
    private final List<Probed> probes = new ArrayList<>();
    private final Map<CompiledGroup, Buffer> probeColumns = new HashMap<>();
    private final Map<CompiledGroup, Integer> dopamineColumns = new HashMap<>();
    private final List<Column> traces = new ArrayList<>();
    private final int[] row = new int[1];
    private SpikeDecoder decoder = new SpikeDecoder(List.of(), 0);
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "spikewright-recorder");
        thread.setDaemon(true);
        return thread;
    });
    private CompletableFuture<@Nullable Void> reading = CompletableFuture.completedFuture(null);
    private boolean laidOut;
    private int turn;
    private PartitionRuntime.@Nullable Fault fault;

    Recorder(State state, int batchSteps) {
        this.state = state;
        this.gpu = state.gpu;
        this.batchSteps = batchSteps;
        copying = gpu.open(new CUstream());
        trays = new Tray[] {new Tray(gpu), new Tray(gpu)};
        frameColumns = gpu.allocate(state.tiling.tiles());
        spikeCounts = gpu.filled(2L * state.tiling.tiles(), 0);
    }

    void addSpikes(CompiledGroup group, SpikeLog log) {
        laidOut &= spikes.put(group, log) != null;
    }

    void addDopamine(CompiledGroup group, Trace trace) {
        laidOut &= dopamine.put(group, trace) != null;
    }

    void addVariables(CudaTarget group, Trace trace) {
        variables.computeIfAbsent(group, first -> new ArrayList<>()).add(trace);
        laidOut = false;
    }

    Buffer probeColumns(CompiledGroup group) {
        return probeColumns.getOrDefault(group, Buffer.NONE);
    }

    int dopamineColumn(CompiledGroup group) {
        return dopamineColumns.getOrDefault(group, -1);
    }

    /** Gives each monitor its columns of a frame, if any was added. Only while settled. */
    void layOut() {
        if (laidOut) {
            return;
        }
        frameWords = 0;
        traces.clear();
        probes.clear();
        variables.forEach(this::addProbe);
        dopamine.forEach((group, trace) -> {
            dopamineColumns.put(group, frameWords);
            traces.add(new Column(frameWords++, trace));
        });
        int[] byTile = new int[state.tiling.tiles()];
        Arrays.fill(byTile, -1);
        List<SpikeDecoder.Target> targets = new ArrayList<>();
        spikes.forEach((group, log) -> {
            targets.add(new SpikeDecoder.Target(frameWords, group.tiles(), log));
            for (int tile = state.tiling.firstTile(group), end = tile + group.tiles(); tile < end; tile++) {
                byTile[tile] = frameWords++;
            }
        });
        gpu.upload(frameColumns, 0, byTile);
        decoder = new SpikeDecoder(targets, frameWords);
        long words = requireFits(frameWords);
        for (Tray tray : trays) {
            gpu.free(tray.frames);
            gpu.free(tray.copy);
            tray.frames = gpu.allocate(words);
            tray.copy = gpu.pin(words);
        }
        laidOut = true;
        state.changed = true;
    }

    private void addProbe(CudaTarget target, List<Trace> watched) {
        Probe probe = target.probe(watched);
        requireFits(frameWords + probe.frameWords());
        probes.add(new Probed(frameWords, probe));
        int[] byNeuron = new int[target.group.size()];
        Arrays.fill(byNeuron, -1);
        for (int neuron : probe.neurons()) {
            byNeuron[neuron] = frameWords;
            frameWords += probe.neuronWords();
        }
        gpu.upload(probeColumns.computeIfAbsent(target.group, group -> gpu.allocate(group.size())), 0, byNeuron);
    }

    /** Returns the words of a batch of such frames. */
    private long requireFits(long wordsAFrame) {
        long words = HEADER_WORDS + batchSteps * wordsAFrame;
        if (words >= Integer.MAX_VALUE / 4) {
            throw new SimulationException(
                    "The monitors of one GPU would record more than 2 GB at a time. Monitor fewer neurons.");
        }
        return words;
    }

    /** Returns where the present batch records. */
    Buffer frames() {
        return trays[turn].frames;
    }

    /** Sends a batch on its way, and waits until the one before it is read. */
    void endBatch(Struct launch, long step, int steps) {
        Tray tray = trays[turn];
        tray.step = step;
        tray.steps = steps;
        gpu.launch("collectSpikes", state.tiling.tiles(), Math.min(steps, COLLECTING_ROWS), launch);
        Driver.check(JCudaDriver.cuEventRecord(tray.filled, gpu.work), "recording");
        Driver.check(JCudaDriver.cuStreamWaitEvent(copying, tray.filled, 0), "recording");
        long bytes = 4 * (HEADER_WORDS + (long) steps * frameWords);
        Driver.check(
                JCudaDriver.cuMemcpyDtoHAsync(tray.copy.pointer(), tray.frames.pointer(), bytes, copying), "recording");
        Driver.check(JCudaDriver.cuEventRecord(tray.delivered, copying), "recording");
        turn ^= 1;
        Futures.result(reading);
    }

    /** Has the last batch read on another thread, as this one may be busy queueing epochs. */
    void beginBatch() {
        Tray last = trays[turn ^ 1];
        if (last.steps > 0) {
            reading = CompletableFuture.runAsync(() -> read(last), reader);
        }
    }

    /** Ends the reading thread, so that the buffers can be freed. */
    void stop() {
        reading.exceptionally(failure -> null).join();
        reader.shutdown();
    }

    void settle() {
        read(trays[turn ^ 1]);
    }

    private void read(Tray tray) {
        if (tray.steps == 0) {
            return;
        }
        gpu.context.enter();
        Driver.check(JCudaDriver.cuEventSynchronize(tray.delivered), "running");
        IntBuffer words = tray.copy.words();
        if (fault == null && words.get(0) != -1) {
            // The kernels count the low half of the step, and a fault is seen in the batch in which it arose.
            fault = new PartitionRuntime.Fault(
                    tray.step + (words.get(1) - (int) tray.step),
                    words.get(0) >>> STORED_BITS,
                    words.get(0) & ((1 << STORED_BITS) - 1));
        }
        for (int frame = 0; frame < tray.steps; frame++) {
            int first = HEADER_WORDS + frame * frameWords;
            for (Probed probed : probes) {
                probed.probe.accept(tray.step + frame, words, first + probed.column);
            }
            for (Column column : traces) {
                row[0] = words.get(first + column.index);
                column.trace.append(tray.step + frame, row, 0);
            }
        }
        decoder.decode(words, HEADER_WORDS, tray.step, tray.steps);
        tray.steps = 0;
    }

    long recordedUntil() {
        Tray unread = trays[turn ^ 1];
        return unread.steps == 0 ? Long.MAX_VALUE : unread.step;
    }

    PartitionRuntime.@Nullable Fault fault() {
        return fault;
    }

    long[] spikeCounts(List<CompiledGroup> groups) {
        long[] byTile = new long[state.tiling.tiles()];
        gpu.download(spikeCounts, 0, Pointer.to(byTile), spikeCounts.words());
        return groups.stream()
                .mapToLong(group -> Arrays.stream(
                                byTile, state.tiling.firstTile(group), state.tiling.firstTile(group) + group.tiles())
                        .sum())
                .toArray();
    }
}
