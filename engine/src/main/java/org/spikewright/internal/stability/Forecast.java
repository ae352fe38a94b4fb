package org.spikewright.internal.stability;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.complex.Complex;
import org.jspecify.annotations.Nullable;
import org.spikewright.Problem;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.compile.Quantities;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.equations.CheckedType;
import org.spikewright.internal.equations.Inputs;
import org.spikewright.internal.equations.Owner;
import org.spikewright.internal.equations.Start;
import org.spikewright.internal.equations.State;
import org.spikewright.internal.equations.Variable;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.file.JsonText;
import org.spikewright.internal.model.Coupling;
import org.spikewright.internal.model.Model;
import org.spikewright.internal.model.Value;

/** Finds the unstable integration that a file shows before it is run. */
public final class Forecast {
    /** Beyond this, drawing every neuron's parameters would hold up the editor. The run judges such a group. */
    private static final int MOST_NEURONS = 200_000;

    private final CompiledNetwork network;
    private final Quantities quantities;
    private final Map<Integer, Membrane> membranes = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    private Forecast(CompiledNetwork network) {
        this.network = network;
        quantities = new Quantities(network.resolved());
    }

    public static List<Problem> of(CompiledNetwork network) {
        Forecast forecast = new Forecast(network);
        Map<Integer, Conductances> means = MeanConductances.of(network);
        for (CompiledGroup group : network.groups()) {
            if (isForeseen(group)) {
                forecast.builtIn(group, means.get(group.index()));
            }
            group.values()
                    .type()
                    .filter(Modes::isExplicit)
                    .ifPresent(type -> forecast.typed(
                            type,
                            Owner.NEURON,
                            forecast.quantities.types().starts(group.spec()),
                            group,
                            Instability.placeOf(group)));
        }
        network.resolved().couplings().forEach(forecast::coupling);
        for (CompiledConnection connection : network.connections()) {
            forecast.quantities
                    .types()
                    .of(connection.spec())
                    .filter(Modes::isExplicit)
                    .ifPresent(type -> forecast.typed(
                            type,
                            Owner.SYNAPSE,
                            forecast.quantities.types().starts(connection.spec()),
                            connection.to(),
                            Place.of("connections", connection.index())));
        }
        return forecast.problems.stream().distinct().toList();
    }

    /** Returns whether it judges a group's own parameters. */
    public static boolean isForeseen(CompiledGroup group) {
        return group.builtIn().isPresent()
                && (group.size() <= MOST_NEURONS
                        || (group.spec().current() instanceof Value.Constant
                                && group.builtIn().get().parameters().values().stream()
                                        .allMatch(Value.Constant.class::isInstance)));
    }

    private Membrane membrane(CompiledGroup group) {
        return membranes.computeIfAbsent(
                group.index(),
                index -> new Membrane(
                        group.parameters(group.startingParameters(), network.grid()),
                        group.initialDrive(),
                        network.substeps()));
    }

    private double most(CompiledGroup group, IntToDoubleFunction ofNeuron) {
        return IntStream.range(0, membrane(group).isUniform() ? 1 : group.size())
                .mapToDouble(ofNeuron)
                .filter(number -> !Double.isNaN(number))
                .max()
                .orElse(0);
    }

    private void builtIn(CompiledGroup group, @Nullable Conductances mean) {
        Membrane membrane = membrane(group);
        double alone = most(group, neuron -> membrane.neededStepsPerMs(neuron, Conductances.NONE));
        double needed =
                mean == null ? alone : Math.max(alone, most(group, neuron -> membrane.neededStepsPerMs(neuron, mean)));
        if (alone > Instability.stepsPerMs(network)) {
            String cause = group.spec().model() instanceof Model.Lif lif
                    ? "tauMs is only " + JsonText.number(lif.tauMs())
                    : "its parameters and its current make it change faster than that";
            problems.add(Instability.ofBuiltIn(network, group, needed, cause, "make the neurons slower"));
        } else if (mean != null && needed > Instability.stepsPerMs(network)) {
            problems.add(Instability.ofBuiltIn(
                    network,
                    group,
                    needed,
                    "its inputs will open a conductance of about " + Instability.digits(mean.total(-65)),
                    "lower the weights onto it"));
        }
    }

    /** The difference between two compartments fades at the sum of the rates at which each follows the other. */
    private void coupling(Coupling coupling) {
        CompiledGroup lower = network.group(coupling.lower());
        CompiledGroup upper = network.group(coupling.upper());
        if (isForeseen(lower) && isForeseen(upper)) {
            double needed = Math.max(
                            coupling.toLower() * most(lower, membrane(lower)::responsiveness)
                                    + coupling.toUpper() * most(upper, membrane(upper)::responsiveness),
                            pull(lower))
                    / 2;
            needed = Math.max(needed, pull(upper) / 2);
            if (needed > Instability.stepsPerMs(network)) {
                problems.add(Instability.ofBuiltIn(
                        network,
                        lower,
                        needed,
                        "its coupling to " + Words.quote(upper.name()) + " acts faster than that",
                        "weaken the coupling"));
            }
        }
    }

    /** Returns the rate at which all its neighbours together move a compartment. */
    private double pull(CompiledGroup group) {
        return network.neighbours(group).stream()
                        .mapToDouble(CompiledNetwork.Neighbour::conductance)
                        .sum()
                * most(group, membrane(group)::responsiveness);
    }

    /** A rate that is the same in two made-up states hangs on none of what the file leaves open. */
    private void typed(CheckedType type, Owner owner, List<Start> starts, CompiledGroup group, Place place) {
        Modes.of(type, owner, type.slopes(State.STORED), group.values().tables())
                .ifPresent(modes -> {
                    Map<String, Double> even = quantities.evenStarts(starts, owner);
                    List<Complex> others = modes.at(input -> madeUp(input, type, owner, even, 0.7));
                    double durationMs = network.resolved().durationMs();
                    modes.at(input -> madeUp(input, type, owner, even, 0.3)).stream()
                            .filter(rate -> others.stream()
                                    .anyMatch(other -> other.subtract(rate).abs() <= 1e-3 * rate.abs()))
                            .filter(rate -> modes.goesWrong(rate, network.grid().dtMs(), durationMs))
                            .max(Comparator.comparingDouble(Complex::abs))
                            .ifPresent(rate -> problems.add(Instability.ofType(
                                    network,
                                    place,
                                    modes,
                                    rate,
                                    "",
                                    stepMs -> !modes.goesWrong(rate, 2 * stepMs, durationMs))));
                });
    }

    private double madeUp(Input input, CheckedType type, Owner owner, Map<String, Double> even, double share) {
        if (input instanceof Inputs.Constant constant) {
            return quantities.types().environment().valueOf(constant);
        }
        if (input instanceof Inputs.Stored stored && stored.owner() == owner) {
            Variable variable = type.variable(stored.name()).orElseThrow();
            Double start = even.get(stored.name());
            return start != null && variable.fixed()
                    ? start
                    : Objects.requireNonNullElse(start, 0.0)
                            + share * variable.unit().dimension().quantumUnit();
        }
        return input instanceof Inputs.Draw ? 0 : 10 * share;
    }
}
