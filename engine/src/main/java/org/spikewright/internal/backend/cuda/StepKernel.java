package org.spikewright.internal.backend.cuda;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jcuda.driver.CUfunction;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.model.Monitor;

/**
 * Chooses a partition's step kernel: a ready-made one, or with types or rings a generated one, which is compiled again
 * only when its programs change.
 */
final class StepKernel {
    /** {@code lean.cu} keeps tables up to this size in shared memory. */
    private static final int NEAR_BYTES = 11 * 1024;

    private final State state;
    private final List<CudaGroup> groups;
    private final List<CompiledConnection> connections;
    private List<String> programs = List.of();
    private @Nullable KernelModule generated;

    /** Takes the groups and the connections in the order of their tables. */
    StepKernel(State state, List<CudaGroup> groups, List<CompiledConnection> connections) {
        this.state = state;
        this.groups = groups;
        this.connections = connections;
    }

    /** Has the driver start on the likely kernel while the synapses are drawn. A wrong guess costs only time. */
    void compileAhead() {
        Set<String> names = groups.stream().map(made -> made.group.name()).collect(Collectors.toSet());
        // Such monitors change the kernel, and are added later.
        if (state.network.resolved().effectiveMonitors().stream()
                .anyMatch(monitor -> recordsVariables(monitor, names))) {
            return;
        }
        StepModule step = new StepModule();
        for (CudaGroup group : groups) {
            if (group instanceof CudaTypedNeurons typed) {
                step.addNeuron(typed.program());
            }
        }
        for (CompiledConnection connection : connections) {
            connection.typed().ifPresent(typed -> step.addSynapse(new SynapseWriter(connection, typed).write()));
        }
        long itemBytes = (long) groups.size() * KernelTables.bytes("Group")
                + (long) connections.size() * KernelTables.bytes("Connection");
        moduleOf(step, itemBytes + KernelTables.bytes("Partition"));
    }

    private static boolean recordsVariables(Monitor monitor, Set<String> groups) {
        return (monitor instanceof Monitor.State voltages && groups.contains(voltages.group()))
                || (monitor instanceof Monitor.Variables variables
                        && variables.group() != null
                        && groups.contains(variables.group()));
    }

    CUfunction of(StepModule step, long tableBytes) {
        return moduleOf(step, tableBytes).kernel("runSteps");
    }

    private KernelModule moduleOf(StepModule step, long tableBytes) {
        boolean withRings = state.rings != null;
        if (step.programs().isEmpty() && !withRings) {
            return state.gpu.context.module(!isLean() ? "steps" : tableBytes <= NEAR_BYTES ? "lean" : "leanfar");
        }
        if (generated == null || !programs.equals(step.programs())) {
            if (generated != null) {
                state.gpu.unload(generated);
            }
            boolean withBuiltInNeurons = groups.stream().anyMatch(CudaNeurons.class::isInstance);
            generated = state.gpu.compile(() -> step.text(withBuiltInNeurons, withRings));
            programs = step.programs();
        }
        return generated;
    }

    /** Returns whether the partition keeps to what {@code lean.cu} can do, wherever its tables lie. */
    private boolean isLean() {
        return state.receptors.channels() == 1
                && groups.stream().allMatch(CudaGroup::isLean)
                && connections.stream().allMatch(connection -> connection.spec().stp() == null);
    }
}
