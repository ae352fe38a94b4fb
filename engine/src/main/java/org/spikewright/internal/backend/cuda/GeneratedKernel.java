package org.spikewright.internal.backend.cuda;

import java.util.List;
import jcuda.driver.CUfunction;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.model.Monitor;

/** The step kernel of a partition with types or rings. It is compiled again only when its programs change. */
final class GeneratedKernel {
    private final State state;
    private final List<CudaGroup> groups;
    private List<String> programs = List.of();
    private @Nullable KernelModule module;

    GeneratedKernel(State state, List<CudaGroup> groups) {
        this.state = state;
        this.groups = groups;
    }

    /** Returns whether a partition needs more than the kernels that come ready-made. */
    boolean isNeededFor(StepModule step) {
        return state.rings != null || !step.programs().isEmpty();
    }

    /**
     * Sets the driver to work while the synapses are drawn. Where monitors will add to a type's program, that is not yet
     * known. Takes the connections in the order of their table.
     */
    void compileAhead(List<CompiledConnection> connections) {
        StepModule step = new StepModule();
        for (CudaGroup group : groups) {
            if (group instanceof CudaTypedNeurons typed) {
                if (state.network.resolved().effectiveMonitors().stream()
                        .anyMatch(monitor -> recordsVariables(monitor, group.group.name()))) {
                    return;
                }
                step.addNeuron(typed.program());
            }
        }
        for (CompiledConnection connection : connections) {
            connection.typed().ifPresent(typed -> step.addSynapse(new SynapseWriter(connection, typed).write()));
        }
        if (isNeededFor(step)) {
            moduleOf(step);
        }
    }

    private static boolean recordsVariables(Monitor monitor, String group) {
        return (monitor instanceof Monitor.State voltages && group.equals(voltages.group()))
                || (monitor instanceof Monitor.Variables variables && group.equals(variables.group()));
    }

    CUfunction of(StepModule step) {
        return moduleOf(step).kernel("runSteps");
    }

    private KernelModule moduleOf(StepModule step) {
        if (module == null || !programs.equals(step.programs())) {
            if (module != null) {
                state.gpu.unload(module);
            }
            boolean withBuiltInNeurons = groups.stream().anyMatch(CudaNeurons.class::isInstance);
            boolean withRings = state.rings != null;
            module = state.gpu.compile(() -> step.text(withBuiltInNeurons, withRings));
            programs = step.programs();
        }
        return module;
    }
}
