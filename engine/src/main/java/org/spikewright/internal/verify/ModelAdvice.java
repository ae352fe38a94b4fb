package org.spikewright.internal.verify;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.Quantities;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.dynamics.NeuronModel;
import org.spikewright.internal.equations.Inputs;
import org.spikewright.internal.equations.NeuronType;
import org.spikewright.internal.equations.Owner;
import org.spikewright.internal.equations.State;
import org.spikewright.internal.equations.Variable;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.equations.tree.Terms;
import org.spikewright.internal.file.JsonText;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Integration;
import org.spikewright.internal.model.Model;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.Value;

/** Warns where one number of a neuron model defeats another. It takes a resolved network without errors. */
final class ModelAdvice {
    private static final Value FLOOR = Value.of(-90);
    private static final String AT_FLOOR =
            "is below -90 mV, where the Izhikevich models stop the voltage, so it acts as -90. Raise it, or write the model as a neuron type.";
    private static final String ENDLESS = ", so a neuron that has fired once fires again as soon as it can. ";

    private final Report report;
    private final Network network;
    private final Quantities quantities;

    ModelAdvice(Report report, Network resolved) {
        this.report = report;
        this.network = resolved;
        this.quantities = new Quantities(resolved);
    }

    void check() {
        Report.each("groups", network.groups(), this::group);
        Integration integration = network.integration();
        List<NeuronModel> builtIn = network.groups().stream()
                .flatMap(group -> NeuronModel.of(group.model()).stream())
                .toList();
        boolean typed = network.groups().stream().anyMatch(group -> group.model() instanceof Model.Equations);
        if (integration.method() == Integration.Method.RK4
                && builtIn.stream().noneMatch(NeuronModel::hasRungeKutta)
                && (typed || !builtIn.isEmpty())) {
            report.warning(
                    Place.of("integration", "method"),
                    "does nothing, as it is only for the Izhikevich models. A lif takes Euler steps, and a neuron type has a \"method\" of its own.");
        } else if (builtIn.isEmpty()
                && typed
                && !integration.equals(Network.empty().integration())) {
            report.warning(
                    Place.of("integration", "stepsPerMs"),
                    "does nothing, as it is only for the built-in models. For neuron types, shorten dtMs.");
        }
    }

    private void group(Group group, Place place) {
        Place model = place.child("model");
        Value initialV = group.initialV();
        if (group.model() instanceof Model.Lif lif) {
            lif(lif, initialV, place);
        } else if (group.model() instanceof Model.Izhikevich4 cell) {
            warnIf(
                    reaches(cell.c(), Value.of(30)),
                    model.child("c"),
                    "is not below the peak of 30 mV" + ENDLESS + "Use a voltage such as -65.");
            warnIf(isBelow(cell.c(), FLOOR), model.child("c"), AT_FLOOR);
        } else if (group.model() instanceof Model.Izhikevich9 cell) {
            warnIf(
                    reaches(cell.c(), cell.vPeak()),
                    model.child("c"),
                    "is not below vPeak" + ENDLESS + "Lower the one or raise the other.");
            warnIf(
                    isBelow(cell.vThreshold(), cell.vRest()),
                    model.child("vThreshold"),
                    "is below vRest, so the two change roles and the neuron starts at its threshold. Swap them.");
            warnIf(
                    reaches(cell.vRest(), cell.vPeak()),
                    model.child("vPeak"),
                    "is not above vRest, so the neuron fires at rest. Raise it.");
            warnIf(isBelow(cell.c(), FLOOR), model.child("c"), AT_FLOOR);
            warnIf(isBelow(cell.vRest(), FLOOR), model.child("vRest"), AT_FLOOR);
        }
        if (group.model() instanceof Model.Izhikevich4 || group.model() instanceof Model.Izhikevich9) {
            warnIf(initialV != null && isBelow(initialV, FLOOR), place.child("initialV"), AT_FLOOR);
        }
        quantities.types().of(group).filter(NeuronType::hasThreshold).ifPresent(type -> threshold(group, type, model));
        Group.Homeostasis homeostasis = group.homeostasis();
        if (homeostasis != null) {
            double mostHz =
                    1000 / (report.grid.dtMs() + (group.model() instanceof Model.Lif lif ? lif.refractoryMs() : 0));
            warnIf(
                    isBelow(Value.of(mostHz), homeostasis.targetHz()),
                    place.child("homeostasis").child("targetHz"),
                    "is more than the " + Math.round(mostHz)
                            + " Hz that these neurons can reach, so their weights only grow. Lower it.");
        }
    }

    private void lif(Model.Lif lif, @Nullable Value initialV, Place place) {
        Place model = place.child("model");
        double floor = Objects.requireNonNullElse(lif.vMin(), lif.vReset());
        String belowFloor = "is below vMin, which is " + JsonText.number(floor)
                + (lif.vMin() == null ? " as it defaults to vReset" : "") + ", so the voltage ";
        warnIf(
                lif.vRest() != null && lif.vRest() < floor,
                model.child("vRest"),
                belowFloor + "rests there instead. Set vMin below vRest.");
        warnIf(
                initialV != null && isBelow(initialV, Value.of(floor)),
                place.child("initialV"),
                belowFloor + "jumps there in the first step. Lower vMin.");
        warnIf(
                lif.vThreshold() <= lif.vReset(),
                model.child("vThreshold"),
                "is not above vReset, " + JsonText.number(lif.vReset())
                        + ", so the neuron fires as often as it can at the least input. Raise the one or lower the other.");
        warnIf(
                lif.resistance().equals(Value.of(0)),
                model.child("resistance"),
                "is 0, so no current or synapse moves the voltage. Raise it.");
    }

    private void threshold(Group group, NeuronType type, Place place) {
        Map<Input, Double> known = new HashMap<>(Map.of(NeuronType.NOT_REFRACTORY, 1.0));
        quantities.evenStarts(quantities.types().starts(group), Owner.NEURON).forEach((name, si) -> {
            Variable variable = type.variable(name).orElseThrow();
            if (variable.kind() == Variable.Kind.PARAMETER) {
                known.put(variable.input(Owner.NEURON), si);
            }
        });
        State reset = type.reset(State.STORED);
        Set<Input> read = Terms.inputs(List.of(type.threshold(State.STORED)));
        boolean moves = read.stream()
                .anyMatch(input -> input instanceof Inputs.Stored stored
                        && type.variable(stored.name()).orElseThrow().kind() == Variable.Kind.DIFFERENTIAL);
        boolean byChance = read.stream()
                .anyMatch(input -> input instanceof Inputs.Draw
                        || input.equals(NeuronType.LAST_SPIKE)
                        || input.equals(Inputs.STEP));
        if (moves && quantities.evaluate(type.threshold(reset), known).orElse(0) != 0) {
            report.warning(
                    place,
                    "the threshold of the type " + Words.quote(type.name()) + " still holds after its reset" + ENDLESS
                            + "Reset to below the threshold.");
        } else if (moves
                && !byChance
                && !type.hasRefractory()
                && Collections.disjoint(read, reset.values().keySet())) {
            report.warning(
                    place,
                    "the type " + Words.quote(type.name())
                            + " resets nothing that its threshold reads, so one crossing gives a spike in every step. Add a reset, or repeat the threshold as \"refractory\".");
        }
    }

    private void warnIf(boolean wrong, Place place, String message) {
        if (wrong) {
            report.warning(place, message);
        }
    }

    private static boolean isBelow(Value one, Value other) {
        return IntStream.range(0, Math.max(count(one), count(other)))
                .anyMatch(i -> end(one, i, false) < end(other, i, true));
    }

    private static boolean reaches(Value one, Value other) {
        return IntStream.range(0, Math.max(count(one), count(other)))
                .anyMatch(i -> end(one, i, true) >= end(other, i, false));
    }

    private static int count(Value value) {
        return value instanceof Value.PerNeuron array ? array.values().size() : 1;
    }

    /** Returns the most or the least that a neuron gets. A normal draw counts as its mean, and an expression as NaN. */
    private static double end(Value value, int neuron, boolean most) {
        if (value instanceof Value.Uniform uniform) {
            return most ? uniform.max() : uniform.min();
        }
        return value instanceof Value.PerNeuron array
                ? array.values().get(neuron)
                : value.centre().orElse(Double.NaN);
    }
}
