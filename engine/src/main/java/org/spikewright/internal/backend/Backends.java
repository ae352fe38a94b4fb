package org.spikewright.internal.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.spikewright.SimulationException;
import org.spikewright.internal.backend.cpu.CpuBackend;
import org.spikewright.internal.backend.cuda.CudaBackend;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.device.Host;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.partition.Partition;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.partition.Route;
import org.spikewright.internal.runtime.Backend;

/** Finds this machine's hardware, and plans and opens runs with the back end that serves each kind of device. */
public final class Backends {
    private static final Backend CPU = new CpuBackend();
    private static final Backend GPU = new CudaBackend();

    private Backends() {}

    public static Backend of(Device device) {
        return device.gpu() ? GPU : CPU;
    }

    /** Lists the CPU and the GPUs, and opens none. The first call starts their driver, which can take a second. */
    public static Hardware detect() {
        try {
            return new Hardware(cpu(), GPU.hosts(), Optional.empty());
        } catch (SimulationException e) {
            return new Hardware(cpu(), List.of(), Optional.ofNullable(e.getMessage()));
        }
    }

    /** Lists them with their free memory, and tells which are busy. Each card is opened for a moment. */
    public static Hardware survey() {
        Hardware hardware = detect();
        for (Host card : hardware.gpus()) {
            hardware = hardware.with(measure(card));
            GPU.letGo(card);
        }
        return hardware;
    }

    /** See {@link Backend#measure}. */
    public static Host measure(Host host) {
        return host.measured() ? host : of(host.device()).measure(host);
    }

    /** Returns this machine as if it had no GPU, without touching a driver. */
    public static Hardware cpuOnly() {
        return new Hardware(cpu(), List.of(), Optional.of("GPUs are switched off for this run."));
    }

    private static Host cpu() {
        return CPU.hosts().get(0);
    }

    /**
     * Plans a run that is about to start. No driver is started unless a GPU could be used, and only the cards that the
     * plan chooses are opened. Where one turns out to be busy or full, the plan is made again.
     */
    public static Plan planRun(CompiledNetwork network, Placement placement, Supplier<Hardware> detect) {
        Hardware hardware = mayUseGpu(network, placement) ? detect.get() : cpuOnly();
        // Measuring a card that is still open costs nothing, and spares the second plan.
        for (Host card : hardware.gpus()) {
            if (GPU.isOpen(card)) {
                hardware = hardware.with(measure(card));
            }
        }
        List<Host> opened = new ArrayList<>();
        try {
            while (true) {
                Plan plan = plan(network, placement, hardware);
                List<Host> chosen = plan.partitions().stream()
                        .map(Partition::host)
                        .distinct()
                        .toList();
                if (chosen.stream().allMatch(Host::measured)) {
                    opened.removeAll(chosen);
                    return paired(plan);
                }
                for (Host host : chosen) {
                    if (!host.measured()) {
                        Host measured = measure(host);
                        opened.add(measured);
                        hardware = hardware.with(measured);
                    }
                }
            }
        } finally {
            opened.forEach(host -> of(host.device()).letGo(host));
        }
    }

    private static Plan paired(Plan plan) {
        List<String> notices = new ArrayList<>();
        for (Route route : plan.routes()) {
            Host sender = plan.partitions().get(route.from()).host();
            Host receiver = plan.partitions().get(route.to()).host();
            if (sender.isGpu() == receiver.isGpu() && !sender.equals(receiver)) {
                of(sender.device()).pair(sender, receiver).ifPresent(notices::add);
            }
        }
        return plan.withNotices(notices);
    }

    /** Plans with what is known of the hardware, and touches none of it. See {@link Plan#of}. */
    public static Plan plan(CompiledNetwork network, Placement placement, Hardware hardware) {
        return Plan.of(network, placement, hardware, Backends::of);
    }

    /** Returns whether a GPU could end up in the plan. Where none could, no driver need be started to make it. */
    public static boolean mayUseGpu(CompiledNetwork network, Placement placement) {
        return Plan.mayUseGpu(network, placement, cpuOnly(), Backends::of);
    }
}
