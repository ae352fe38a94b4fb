package org.spikewright.internal.compile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.dynamics.Channels;
import org.spikewright.internal.dynamics.Property;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.equations.CheckedType;
import org.spikewright.internal.equations.Inputs;
import org.spikewright.internal.equations.NeuronType;
import org.spikewright.internal.equations.Owner;
import org.spikewright.internal.equations.State;
import org.spikewright.internal.equations.Variable;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.equations.tree.Term;
import org.spikewright.internal.equations.tree.Terms;
import org.spikewright.internal.equations.tree.Type;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.Stimulus;

/**
 * A group of a type of the user's: what its neurons store, and the phases of their step as terms. All that the group gets
 * from outside is in those terms, so a runtime needs to know nothing but {@link Operand}s.
 */
public final class TypedGroup {
    /**
     * A number that each neuron or synapse keeps from step to step.
     *
     * @param name that of a variable, or one in brackets for what the engine keeps. It is the name in checkpoints too.
     */
    public record Stored(Input input, String name, Type type) {
        public int bits() {
            return type == Type.SINGLE ? Float.SIZE : Double.SIZE;
        }

        static int indexOf(List<Stored> numbers, Input key) {
            return IntStream.range(0, numbers.size())
                    .filter(index -> numbers.get(index).input.equals(key))
                    .findFirst()
                    .orElse(-1);
        }
    }

    /** What a driven name gets in this step, where later phases read it. */
    record Held(String name) implements Input {}

    /** The value of the clamp in a place among the group's stimuli. */
    record Clamped(int place) implements Input {}

    final NeuronType type;
    final GroupValues values;

    private final Channels channels;
    private final TypedInput input;
    private final List<Stimulus> stimuli;
    private final Set<String> summed;
    private final Set<String> held = new TreeSet<>();
    private final List<Stored> stored = new ArrayList<>();
    private final Type precision;
    private final boolean renewsApart;
    private @Nullable NeuronCode unwatched;

    TypedGroup(GroupValues values, Network network) {
        this.values = values;
        String own = values.group.name();
        stimuli = network.stimuli().stream()
                .filter(stimulus -> stimulus.group().equals(own))
                .toList();
        List<Connection> incoming = network.connections().stream()
                .filter(connection -> connection.to().equals(own))
                .toList();
        List<Connection> outgoing = network.connections().stream()
                .filter(connection -> connection.from().equals(own))
                .toList();
        Types types = values.types;
        type = values.type().orElseThrow();
        precision = types.environment().precision();
        summed = types.summed(values.group);
        channels = channels(network, incoming);
        input = new TypedInput(values.group, type, types, network.timeGrid(), channels, stimuli);

        Set<Input> readLater = new HashSet<>(
                Terms.inputs(List.copyOf(type.reset(State.STORED).values().values())));
        Set<Input> readAsTheyMove = new HashSet<>();
        for (Owner end : List.of(Owner.PRE, Owner.POST)) {
            for (Connection connection : end == Owner.PRE ? outgoing : incoming) {
                types.of(connection).map(SynapsePhases::of).ifPresent(phases -> {
                    readLater.addAll(SynapsePhases.read(end, phases.all()));
                    readAsTheyMove.addAll(SynapsePhases.read(end, phases.integrate()));
                });
            }
        }
        renewsApart = readAsTheyMove.contains(NeuronType.NOT_REFRACTORY)
                || summed.stream()
                        .anyMatch(name -> readAsTheyMove.contains(variable(name).input(Owner.NEURON)));
        input.driven().stream()
                .filter(name -> readLater.contains(variable(name).input(Owner.NEURON)))
                .forEach(held::add);
        listStored();
    }

    private Channels channels(Network network, List<Connection> incoming) {
        List<Group.Background> backgrounds = values.group.background();
        List<Connection> builtIn = incoming.stream()
                .filter(connection -> connection.target() == null && connection.use() == null)
                .toList();
        Receptors receptors = Receptors.of(network.synapses(), builtIn, network.timeGrid(), true);
        boolean receives =
                !builtIn.isEmpty() || backgrounds.stream().anyMatch(background -> background.target() == null);
        Set<String> added = new HashSet<>();
        incoming.forEach(connection -> added.add(connection.target()));
        incoming.forEach(connection -> values.types
                .of(connection)
                .ifPresent(synapse -> added.addAll(SynapsePhases.of(synapse).addedTo())));
        backgrounds.forEach(background -> added.add(background.target()));
        return new Channels(receptors, receives ? receptors.channels() : 0, targets(added), targets(summed));
    }

    private List<Channels.Target> targets(Set<String> names) {
        return type.variables().stream()
                .filter(variable -> names.contains(variable.name()))
                .map(variable -> new Channels.Target(
                        variable.name(),
                        variable.unit().factor() / variable.unit().dimension().quantumUnit()))
                .toList();
    }

    private void listStored() {
        Set<String> written = new HashSet<>(summed);
        channels.targets().forEach(target -> written.add(target.variable()));
        clamps().forEach(place -> written.add(stimuli.get(place).variable()));
        type.reset(State.STORED).values().keySet().forEach(name -> written.add(((Inputs.Stored) name).name()));
        for (Variable variable : type.variables()) {
            if (variable.kind() == Variable.Kind.DIFFERENTIAL || written.contains(variable.name())) {
                stored.add(new Stored(variable.input(Owner.NEURON), variable.name(), variable.type()));
            }
        }
        if (type.hasThreshold()) {
            stored.add(new Stored(NeuronType.LAST_SPIKE, "(lastspike)", Type.DOUBLE));
        }
        if (type.hasRefractory()) {
            stored.add(new Stored(NeuronType.NOT_REFRACTORY, "(not_refractory)", precision));
        }
        input.receptors()
                .forEach(receptor ->
                        stored.add(new Stored(receptor, "(receptor " + receptor.variable() + ")", precision)));
        held.forEach(name -> stored.add(
                new Stored(new Held(name), "(held " + name + ")", variable(name).type())));
    }

    private IntStream clamps() {
        return IntStream.range(0, stimuli.size()).filter(place -> stimuli.get(place) instanceof Stimulus.Clamp);
    }

    private Variable variable(String name) {
        return type.variable(name).orElseThrow();
    }

    /** Returns its routines for monitors of some names in every step, and of others at spikes. */
    public NeuronCode code(List<String> inSteps, List<String> atSpikes) {
        return inSteps.isEmpty() && atSpikes.isEmpty() ? unwatched() : new NeuronCode(this, inSteps, atSpikes);
    }

    /** Returns its routines as they are without monitors of variables. */
    public synchronized NeuronCode unwatched() {
        if (unwatched == null) {
            unwatched = new NeuronCode(this, List.of(), List.of());
        }
        return unwatched;
    }

    public NeuronType type() {
        return type;
    }

    public Channels channels() {
        return channels;
    }

    public List<Stored> stored() {
        return Collections.unmodifiableList(stored);
    }

    /** Returns where an input is among the {@link #stored}, or -1 if only events change it. */
    public int indexOf(Input key) {
        return Stored.indexOf(stored, key);
    }

    /** Returns the {@link Operand.Stimuli} target that a stimulus adds to. */
    public int targetOf(Stimulus stimulus) {
        return input.driven().indexOf(input.target(stimulus));
    }

    /** Returns what one of the {@link #stored} starts at. */
    public Property initial(Stored number) {
        return number.input instanceof Inputs.Stored || number.input instanceof Inputs.BuiltIn
                ? GroupValues.byName(values.starting()).apply(number.input)
                : Property.of(0);
    }

    /** Returns the names that only events change, as they start. */
    Map<String, Property> startingParameters() {
        Map<String, Property> parameters = new HashMap<>(values.starting());
        stored.forEach(number -> parameters.remove(number.name));
        return parameters;
    }

    /** Returns an input that is not stored, for each neuron. */
    public Property fixed(Input key, Map<String, Property> parameters) {
        if (key instanceof Clamped clamped) {
            Stimulus.Clamp clamp = (Stimulus.Clamp) stimuli.get(clamped.place);
            long step = values.types.grid().steps(clamp.startMs());
            return values.atEvent(clamp.variable(), clamp.value(), step, GroupValues.byName(values.starting()));
        }
        return GroupValues.byName(parameters).apply(key);
    }

    // The phases, in the order of a step. Each starts from what the one before it has stored.

    /** Clamps take hold, and what the driven names get is worked out. */
    State begin() {
        State state = State.STORED;
        for (int place : clamps().toArray()) {
            Variable variable =
                    variable(Objects.requireNonNull(stimuli.get(place).variable()));
            Input key = variable.input(Owner.NEURON);
            state = state.with(
                    key,
                    input.isOn(stimuli.get(place))
                            .select(Term.input(new Clamped(place), variable.type()), state.get(key, variable.type())));
        }
        for (String name : held) {
            state = state.with(new Held(name), clamped(name).select(0, input.extra(name, state)));
        }
        return state;
    }

    /** Returns the stored state as equations and monitors read it during a step, with all that drives it. */
    State driven() {
        State state = State.STORED;
        for (String name : input.driven()) {
            Variable variable = variable(name);
            Term extra = held.contains(name)
                    ? Term.input(new Held(name), variable.type())
                    : clamped(name).select(0, input.extra(name, State.STORED));
            state = state.plus(variable.input(Owner.NEURON), extra);
        }
        return state;
    }

    /** Returns whether clock-driven synapses read what {@link #renewed} changes, which must then be a phase of its own. */
    public boolean renewsApart() {
        return renewsApart;
    }

    /** The summed variables take their sums, and refractoriness is renewed. */
    State renewed() {
        State state = driven();
        for (String name : summed) {
            state = state.with(
                    variable(name).input(Owner.NEURON), unlessClamped(name, sum(channels.summedChannel(name), name)));
        }
        return type.renewRefractory(state);
    }

    /** Returns the state after integration, before the threshold. */
    State integrated() {
        Map<String, Term> standsStill = new HashMap<>();
        clamps().mapToObj(place -> stimuli.get(place).variable())
                .forEach(name -> standsStill.put(name, clamped(Objects.requireNonNull(name))));
        return type.integrate(renewsApart ? driven() : renewed(), standsStill);
    }

    /** The synapses' additions are made, and the receptors take their arrivals. */
    State added() {
        State state = State.STORED.with(input.receive());
        for (Channels.Target target : channels.targets()) {
            String name = target.variable();
            Variable variable = variable(name);
            Input key = variable.input(Owner.NEURON);
            Term amount = sum(channels.channel(name), name);
            if (variable.has(Variable.Flag.UNLESS_REFRACTORY) && type.hasRefractory()) {
                amount = NeuronType.NOT_REFRACTORY.term().select(amount, 0);
            }
            state = state.with(
                    key,
                    unlessClamped(
                            name, variable.fit(Term.input(key, variable.type()).plus(amount))));
        }
        return state;
    }

    State reset() {
        Map<Input, Term> writes = new LinkedHashMap<>();
        type.reset(driven())
                .values()
                .forEach((key, value) -> writes.put(key, unlessClamped(((Inputs.Stored) key).name(), value)));
        return State.STORED.with(writes);
    }

    /** Adds to a synapse's state how it reads these neurons at one of its ends: by operands, with all that drives them. */
    State seenFrom(Owner end, State synapse) {
        State state = synapse;
        for (int index = 0; index < stored.size(); index++) {
            Stored number = stored.get(index);
            Term operand = Term.input(new Operand.OfNeuron(end, index), number.type);
            if (number.input instanceof Held driven) {
                state = state.plus(variable(driven.name).input(end), operand);
            } else if (number.input instanceof Inputs.Stored || number.input instanceof Inputs.BuiltIn) {
                state = state.with(SynapsePhases.at(end, number.input), operand);
            }
        }
        return state;
    }

    /** Returns whether one of the type's inputs can change between events. */
    boolean changes(Input key) {
        return indexOf(key) >= 0 || (key instanceof Inputs.Stored name && held.contains(name.name()));
    }

    /** Returns a name in its shown unit, from what is stored between steps. What drives it during a step is left out. */
    public Term atRest(String name) {
        return shown(name, State.STORED);
    }

    /** Returns the slopes of the variables that no clamp ever holds, with all that drives them. */
    public Map<String, Term> slopes() {
        Map<String, Term> slopes = type.slopes(driven());
        clamps().forEach(place -> slopes.remove(stimuli.get(place).variable()));
        return slopes;
    }

    /** Returns a name on a state, in its shown unit. */
    Term shown(String name, State state) {
        return shown(type, name, state);
    }

    static Term shown(CheckedType type, String name, State state) {
        // Adding 0 turns -0 into 0.
        return type.read(name, state)
                .over(type.variable(name).orElseThrow().unit().factor())
                .plus(0);
    }

    private Term sum(int channel, String name) {
        Variable variable = variable(name);
        return Term.input(new Operand.Sum(channel), Type.INTEGER)
                .as(variable.type())
                .times(Receptors.UNIT * variable.unit().dimension().quantumUnit());
    }

    private Term clamped(String name) {
        return clamps().mapToObj(stimuli::get)
                .filter(clamp -> name.equals(clamp.variable()))
                .map(input::isOn)
                .reduce(Term::or)
                .orElse(Term.FALSE);
    }

    private Term unlessClamped(String name, Term value) {
        Variable variable = variable(name);
        return clamped(name).select(Term.input(variable.input(Owner.NEURON), variable.type()), value);
    }
}
