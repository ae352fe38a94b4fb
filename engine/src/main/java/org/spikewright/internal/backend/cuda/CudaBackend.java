package org.spikewright.internal.backend.cuda;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.device.Host;
import org.spikewright.internal.model.TimeGrid;
import org.spikewright.internal.partition.Batching;
import org.spikewright.internal.partition.Footprint;
import org.spikewright.internal.partition.Partition;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.runtime.Backend;
import org.spikewright.internal.runtime.PartitionRuntime;
import org.spikewright.internal.runtime.SetupProgress;

/** NVIDIA's GPUs. Estimating does not start CUDA. The constants are fitted to the benchmarks in docs/performance.md. */
public final class CudaBackend implements Backend {
    private static final double STEP_US = 2.8;
    private static final double SPEED_UP = 140;
    private static final double MEETING_US = 6;

    /** More would save a GPU nothing and delay a pause. */
    private static final int LONGEST_BATCH_STEPS = 256;

    /** The steps of a fine clock have less in them, so a batch takes up to so many times more. */
    private static final int MOST_LENGTHENING = 4;

    /** A sender may be two batches ahead of the oldest copy that a GPU has yet to make. */
    private static final int BATCHES_KEPT = 3;

    @Override
    public List<Host> hosts() {
        return Driver.cards();
    }

    @Override
    public boolean isOpen(Host host) {
        return Context.isOpen(host.gpu());
    }

    @Override
    public Host measure(Host host) {
        return Driver.measure(host);
    }

    /** The launcher's archive of classes lacks these, as it is made by a run on the CPU. */
    @Override
    public void loadClasses() {
        for (Class<?> type : List.of(
                KernelTables.class,
                CudaFootprint.class,
                RingLayout.class,
                CudaRuntime.class,
                Gpu.class,
                KernelModule.class,
                DeviceWiring.class,
                State.class,
                Recorder.class,
                Script.class,
                CudaNeurons.class,
                CudaSources.class,
                StepKernel.class,
                StepModule.class,
                CudaConnection.class,
                CudaSynapses.class,
                Segments.class,
                Recipes.class,
                Struct.class,
                Schedule.class,
                SmallBuffers.class,
                Buffer.class,
                Pinned.class,
                SparePinned.class,
                History.class,
                SpikeDecoder.class,
                Temporaries.class,
                CudaProperty.class,
                CudaRings.class,
                SlicedRows.class)) {
            try {
                MethodHandles.lookup().ensureInitialized(type);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Override
    public void letGo(Host host) {
        Context.closeIfUnused(host.gpu());
    }

    @Override
    public Optional<String> pair(Host sender, Host receiver) {
        return Pairing.between(sender.gpu(), receiver.gpu()) != Pairing.FAULTY
                ? Optional.empty()
                : Optional.of("GPUs " + Math.min(sender.gpu(), receiver.gpu()) + " and "
                        + Math.max(sender.gpu(), receiver.gpu())
                        + " offer direct copies, but a test pattern did not arrive whole. Their spikes go through the"
                        + " host instead, which is slower and gives the same results.");
    }

    @Override
    public int threads(double workUs, int atHand) {
        return 1;
    }

    @Override
    public double stepUs(double workUs, int threads) {
        return STEP_US + workUs / SPEED_UP;
    }

    @Override
    public double meetingUs() {
        return MEETING_US;
    }

    @Override
    public int longestBatchSteps(TimeGrid grid) {
        return LONGEST_BATCH_STEPS * Math.min(grid.stepsPerMs(), MOST_LENGTHENING);
    }

    @Override
    public int batchesKept() {
        return BATCHES_KEPT;
    }

    @Override
    public Footprint footprint(CompiledNetwork network, Placement placement, Batching batching) {
        return new CudaFootprint(network, placement, batching);
    }

    @Override
    public long freeBytes(Host host, long wantedBytes) {
        return Driver.freeBytes(host.gpu());
    }

    @Override
    public String memoryAdvice() {
        return "Use a smaller network, or spread its groups over more devices.";
    }

    @Override
    public PartitionRuntime open(Plan plan, Partition partition, SetupProgress progress) {
        return CudaRuntime.generate(plan, partition, progress);
    }
}
