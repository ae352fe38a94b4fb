package org.spikewright.internal.backend.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.Columns;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.GroupValues;
import org.spikewright.internal.compile.NeuronCode;
import org.spikewright.internal.compile.Routine;
import org.spikewright.internal.compile.TypedGroup;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.equations.tree.Evaluator;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.equations.tree.Program;
import org.spikewright.internal.equations.tree.Type;
import org.spikewright.internal.monitor.Trace;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.runtime.PartitionRuntime;
import org.spikewright.internal.runtime.Probe;

/** A group of a type of the user's, in blocks that run its compiled routines. */
final class CpuTypedNeurons extends CpuTarget {
    /** One thread's blocks. */
    final class Slice implements GroupSlice {
        final Workspace workspace;
        final List<TypedDelivery> deliveries = new ArrayList<>();

        private final ArrivalSums sums;
        private final List<TypedBlock> own = new ArrayList<>();
        private @Nullable SparseAdditions sparse;

        private Slice(ArrivalSums sums, Workspace workspace) {
            this.workspace = workspace;
            this.sums = sums;
        }

        private void addSparsely(List<SparseAdditions.Addition> additions) {
            if (sparse == null && sums.holdsOneStep()) {
                sparse = new SparseAdditions(additions, sums, own);
            }
        }

        private void noteSet() {
            if (sparse != null) {
                sparse.noteSet();
            }
        }

        @Override
        public void arrive(long step) {
            sums.sum(step);
        }

        @Override
        public void conclude(long step) {
            boolean added = sparse != null && sparse.tryAdding();
            for (int i = 0; i < own.size(); i++) {
                if (!added) {
                    own.get(i).add(step);
                }
                own.get(i).reset(step);
            }
        }

        @Override
        public void begin(long step) {
            for (int i = 0; i < own.size(); i++) {
                own.get(i).begin(step);
            }
            publish();
        }

        @Override
        public void sum(long step) {
            for (int i = 0; i < deliveries.size(); i++) {
                deliveries.get(i).sum(step);
            }
        }

        @Override
        public void renew(long step) {
            if (typed.renewsApart()) {
                for (int i = 0; i < own.size(); i++) {
                    own.get(i).renew(step);
                }
                publish();
            }
        }

        @Override
        public void integrateSynapses(long step) {
            for (int i = 0; i < deliveries.size(); i++) {
                deliveries.get(i).integrate(step);
            }
        }

        private void publish() {
            for (int index = 0; index < published.length; index++) {
                for (int i = 0; published[index] != null && i < own.size(); i++) {
                    TypedBlock block = own.get(i);
                    System.arraycopy(block.stored[index], 0, published[index], block.first, block.count);
                }
            }
        }

        @Override
        public void integrate(long step) {
            sums.slice.clear(step + 1);
            for (int i = 0; i < own.size(); i++) {
                own.get(i).integrate(step);
            }
            track(sums.slice, step);
            publish();
        }
    }

    final List<Slice> bySlice = new ArrayList<>();
    final List<TypedBlock> blocks = new ArrayList<>();

    /** Serves the neurons' routines, and those of the synapses onto them. */
    final Evaluators evaluators;

    private final TypedGroup typed;
    private final boolean interpreted;
    private final Heap heap;
    private final Map<Program, Program> ownPrograms = new HashMap<>();
    private final Map<String, Property> parameters;

    /** The fixed numbers that are the same for all neurons. */
    private Set<Input> uniform = Set.of();

    /** A copy for the whole group of each stored number that synapses read, as each block has arrays of its own. */
    private final @Nullable Object[] published;

    private final int firstConnectionItem;
    private @Nullable NeuronCode code;
    private @Nullable Routine stillAwake;
    private boolean bound;
    private long fixedBytes;

    /** Takes the workspace of the thread that will own each slice. */
    CpuTypedNeurons(CompiledGroup group, List<Workspace> workspaces, CpuLayout layout, Plan plan, Heap heap) {
        super(group, group.typed().orElseThrow().channels(), layout, plan, heap);
        this.heap = heap;
        typed = group.typed().orElseThrow();
        interpreted = plan.takes(Placement.ForcedPath.INTERPRETER);
        evaluators = new Evaluators(interpreted);
        parameters = group.startingParameters();
        published = new Object[typed.stored().size()];
        firstConnectionItem = plan.network().groups().size();
        for (int index = 0; index < slices.length; index++) {
            Slice slice = new Slice(arrivals[index], workspaces.get(index));
            for (int at = slices[index].first; at < slices[index].end; at += Workspace.BLOCK) {
                int first = at;
                int end = Math.min(slices[index].end, first + Workspace.BLOCK);
                Object[] stored = typed.stored().stream()
                        .map(number -> Columns.of(number.type(), typed.initial(number), first, end))
                        .toArray();
                slice.own.add(new TypedBlock(this, slice.sums, first, end - first, stored, workspaces.get(index)));
            }
            bySlice.add(slice);
            blocks.addAll(slice.own);
        }
        typed.stored().forEach(number -> heap.count((long) group.size() * number.bits() / Byte.SIZE));
    }

    /** Returns a stored number of every neuron, as the last phase left it. Ask for it only between batches of steps. */
    Object published(int index) {
        Object column = published[index];
        if (column == null) {
            Type type = typed.stored().get(index).type();
            column = type.newColumn(group.size());
            heap.count((long) group.size() * Columns.bytes(type));
            published[index] = column;
            bySlice.forEach(Slice::publish);
        }
        return column;
    }

    /** Returns the program of one of the neurons' own routines, as the blocks run it. */
    Program ownProgram(Routine routine) {
        return ownPrograms.computeIfAbsent(routine.program(), SumColumn::leaveConversions);
    }

    Evaluator ownEvaluator(Program program) {
        return evaluators.of(program, uniform);
    }

    @Override
    void prepare() {
        super.prepare();
        if (code == null) {
            code = frames == null
                    ? typed.unwatched()
                    : typed.code(Probe.names(frames.probe.columns()), Probe.names(frames.probe.spikeColumns()));
            stillAwake = interpreted ? null : StillAwake.integrate(typed, code).orElse(null);
            if (!interpreted && !hasBackground()) {
                SparseAdditions.find(code).ifPresent(found -> bySlice.forEach(slice -> slice.addSparsely(found)));
            }
            ownPrograms.clear();
            evaluators.clear();
            bound = false;
        }
        if (!bound) {
            bind(code);
            bound = true;
        }
        for (int i = 0; i < bySlice.size(); i++) {
            bySlice.get(i).deliveries.forEach(TypedDelivery::bind);
        }
    }

    private void bind(NeuronCode made) {
        List<Property> fixed = made.fixed(parameters);
        uniform =
                Evaluators.uniformAmong(fixed.size(), index -> fixed.get(index).isUniform());
        Object[][] columns = new Object[blocks.size()][fixed.size()];
        heap.count(-fixedBytes);
        fixedBytes = 0;
        for (int index = 0; index < fixed.size(); index++) {
            Property values = fixed.get(index);
            Type type = made.fixedType(index);
            // One array serves every block where all are equal, and one loop serves both cases.
            Object equal =
                    Columns.of(type, values, 0, values.isUniform() ? Math.min(group.size(), Workspace.BLOCK) : 0);
            for (int i = 0; i < blocks.size(); i++) {
                TypedBlock block = blocks.get(i);
                columns[i][index] =
                        values.isUniform() ? equal : Columns.of(type, values, block.first, block.first + block.count);
            }
            fixedBytes += values.isUniform() ? 0 : (long) group.size() * Columns.bytes(type);
        }
        heap.count(fixedBytes);
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).bind(made, stillAwake, columns[i]);
        }
    }

    @Override
    public void setDrive(Property drive) {
        parameters.put(GroupValues.DRIVE, drive);
        bound = false;
    }

    @Override
    public void setParameters(Map<String, Property> given) {
        parameters.putAll(given);
        bound = false;
    }

    @Override
    PartitionRuntime.@Nullable Fault fault() {
        PartitionRuntime.Fault first = null;
        for (int i = 0; i < blocks.size(); i++) {
            first = PartitionRuntime.Fault.first(first, blocks.get(i).fault());
        }
        for (Slice slice : bySlice) {
            for (TypedDelivery delivery : slice.deliveries) {
                if (delivery.faultStep() >= 0) {
                    first = PartitionRuntime.Fault.first(
                            first,
                            new PartitionRuntime.Fault(
                                    delivery.faultStep(), firstConnectionItem + delivery.owner.connection.index(), 0));
                }
            }
        }
        return first;
    }

    @Override
    Probe probe(List<Trace> watched) {
        return Probe.of(watched);
    }

    @Override
    void fill(Frames made) {
        blocks.forEach(block -> block.fill(made));
        code = null;
    }

    @Override
    public double[] readStored(int index) {
        double[] values = new double[group.size()];
        for (TypedBlock block : blocks) {
            for (int i = 0; i < block.count; i++) {
                values[block.first + i] = Columns.get(block.stored[index], i);
            }
        }
        return values;
    }

    @Override
    public void writeStored(int index, double[] values) {
        blocks.forEach(block -> block.write(index, values));
        bySlice.forEach(Slice::noteSet);
    }
}
