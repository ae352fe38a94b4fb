package org.spikewright.internal.backend.cuda;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.GroupValues;
import org.spikewright.internal.compile.NeuronCode;
import org.spikewright.internal.compile.TypedGroup;
import org.spikewright.internal.dynamics.Background;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.monitor.Trace;
import org.spikewright.internal.runtime.Bits;
import org.spikewright.internal.runtime.Probe;

/** A group of a type of the user's on a GPU. */
final class CudaTypedNeurons extends CudaTarget {
    private final TypedGroup typed;
    final Buffer stored;
    private final FixedNumbers fixed;
    private final Map<String, Property> parameters;
    private Probe probe = Probe.of(List.of());
    private @Nullable NeuronCode code;
    private String program = "";
    private List<Input> tables = List.of();
    private boolean fixedAreCurrent;

    CudaTypedNeurons(CompiledGroup group, State state, Recorder recorder) {
        super(group, group.typed().orElseThrow().channels(), state, recorder);
        typed = group.typed().orElseThrow();
        parameters = group.startingParameters();
        fixed = new FixedNumbers(state);
        stored = gpu.filled(
                stride * NeuronWriter.wordsBefore(typed, typed.stored().size()), 0);
        for (int index = 0; index < typed.stored().size(); index++) {
            writeStored(index, typed.initial(typed.stored().get(index)).exactSlice(0, group.size()));
        }
    }

    @Override
    boolean isLean() {
        return false;
    }

    /** Returns its PTX, with the monitors that it has now. */
    String program() {
        code();
        return program;
    }

    private NeuronCode code() {
        if (code == null) {
            code = typed.code(Probe.names(probe.columns()), Probe.names(probe.spikeColumns()));
            List<Receptors.Route> routes = group.backgrounds(channels, state.network.grid()).stream()
                    .map(Background::route)
                    .toList();
            NeuronWriter writer = new NeuronWriter(
                    typed, code, routes, probe.firedWord(), state.rings == null ? null : state.rings.of(group));
            program = writer.write();
            tables = writer.tables;
            fixedAreCurrent = false;
        }
        return code;
    }

    /** Adds its code to a module and its numbers to a table, and says in its {@code Group} where they are. */
    Struct link(Struct described, StepModule module, List<Struct> fixedTable) {
        NeuronCode current = code();
        if (!fixedAreCurrent) {
            List<Property> values = current.fixed(parameters);
            for (int index = 0; index < values.size(); index++) {
                fixed.set(index, current.fixedType(index), values.get(index), group.size(), neuron -> neuron);
            }
            fixed.setTables(values.size(), tables, group.values().tables());
            fixedAreCurrent = true;
        }
        described
                .set("kind", "EQUATIONS")
                .set("alike", fixed.areUniform())
                .set("state", stored)
                .set("program", module.addNeuron(program))
                .set("firstFixed", fixedTable.size())
                .set("fixedCount", fixed.describe().size());
        fixedTable.addAll(fixed.describe());
        return described;
    }

    @Override
    Probe probe(List<Trace> watched) {
        Probe made = Probe.of(watched);
        if (!made.columns().equals(probe.columns()) || !made.spikeColumns().equals(probe.spikeColumns())) {
            code = null;
        }
        probe = made;
        return made;
    }

    @Override
    public void setDrive(Property drive) {
        setParameters(Map.of(GroupValues.DRIVE, drive));
    }

    @Override
    public void setParameters(Map<String, Property> given) {
        parameters.putAll(given);
        fixedAreCurrent = false;
        state.changed = true;
    }

    @Override
    public double[] readStored(int index) {
        return readStored(index, 0, group.size());
    }

    @Override
    public double[] readStored(int index, int first, int count) {
        int bits = typed.stored().get(index).bits();
        int words = bits / Integer.SIZE;
        return Bits.doubles(
                gpu.download(
                        stored, stride * NeuronWriter.wordsBefore(typed, index) + (long) words * first, words * count),
                bits);
    }

    @Override
    public void writeStored(int index, double[] values) {
        gpu.upload(
                stored,
                stride * NeuronWriter.wordsBefore(typed, index),
                Bits.of(values, typed.stored().get(index).bits()));
    }
}
