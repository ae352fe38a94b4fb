package org.spikewright.internal.verify;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.file.JsonText;
import org.spikewright.internal.file.RangeWords;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.model.Event;
import org.spikewright.internal.model.Model;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.NeuronDefinition;
import org.spikewright.internal.model.Neurons;
import org.spikewright.internal.model.Pattern;
import org.spikewright.internal.model.Range;
import org.spikewright.internal.model.SynapseDefinition;
import org.spikewright.internal.model.Value;
import org.spikewright.internal.schema.Field;
import org.spikewright.internal.schema.Key;
import org.spikewright.internal.schema.Walker;

/** Checks every key against its own declaration: range, length, reference, and which forms a value may take. */
final class KeyRules {
    /** These never change a result, so a stale name in them must not stop a run. */
    private static final Set<String> DECORATION = Set.of("notes", "controls", "views", "sweeps");

    /** A bounded normal is drawn until it fits, so its bounds must leave this share of the draws at least. */
    private static final double LEAST_KEPT = 1e-3;

    private final Report report;
    private final Set<String> neuronTypes = new LinkedHashSet<>();
    private final Set<String> synapseTypes = new LinkedHashSet<>();

    KeyRules(Report report) {
        this.report = report;
        report.network.neuronTypes().forEach(type -> neuronTypes.add(type.name()));
        report.network.synapseTypes().forEach(type -> synapseTypes.add(type.name()));
    }

    /** Returns the slots that it met, which are all but the parts of a draw, an array or a file of numbers. */
    List<Walker.Slot> check() {
        List<Walker.Slot> met = new ArrayList<>();
        Walker.visit(report.network, Place.TOP, slot -> met.add(slot) && check(slot));
        return met;
    }

    /** Returns whether what the slot holds is still to be checked. */
    private boolean check(Walker.Slot slot) {
        Object item = slot.value();
        int length = slot.key().length();
        if (item instanceof List<?> items && length >= 0 && items.size() != length) {
            report.error(slot.place(), "must have " + Words.count(length, "number") + ", not " + items.size() + ".");
        } else if (item instanceof Number number) {
            number(number.doubleValue(), slot, slot.place());
        } else if (item instanceof String name) {
            reference(name, slot.key().refers(), slot.place());
        } else if (item instanceof Neurons neurons && neurons.listed() != null) {
            each(neurons.listed(), slot);
        } else if (item instanceof Value value) {
            if (allowsForm(value, slot)) {
                value(value, slot);
            }
            return value instanceof Value.Image;
        }
        return true;
    }

    private boolean allowsForm(Value value, Walker.Slot slot) {
        Object owner = slot.owner();
        boolean each = value instanceof Value.PerNeuron || value instanceof Value.FromFile;
        boolean one = value instanceof Value.Constant || value instanceof Value.Expression;
        Connection connection = each ? report.connectionAt(slot.place()) : null;
        String fault = null;
        if (value instanceof Value.Image && !(owner instanceof Model.Poisson || owner instanceof Event.SetRate)) {
            fault = "an image can only give the rate of a Poisson group.";
        } else if (!one && (slot.key().single() || owner instanceof Network)) {
            fault = "takes one number for all: a plain one, or an expression of constants.";
        } else if (owner instanceof NeuronDefinition || owner instanceof SynapseDefinition) {
            if (each || (!one && slot.field().name().equals("parameters"))) {
                fault =
                        "a type cannot hold this. Put it among the \"values\" of a group or a connection that uses the type.";
            }
        } else if (connection != null
                && !(owner instanceof Event.SetValue)
                && (owner instanceof Event.SetWeights || !(connection.pattern() instanceof Pattern.Listed))) {
            fault =
                    "an array is only for properties of neurons, and for the rows of a list pattern. List the synapses to give each its own.";
        }
        if (fault != null) {
            report.error(slot.place(), fault);
        }
        return fault == null;
    }

    /** Checks a value that stands elsewhere as if a key held it. */
    void value(Value value, Field field, Object owner, Place place) {
        value(value, new Walker.Slot(place, owner, field, value));
    }

    private void value(Value value, Walker.Slot slot) {
        Place place = slot.place();
        if (value instanceof Value.Constant constant) {
            number(constant.value(), slot, place);
        } else if (value instanceof Value.Uniform uniform) {
            number(uniform.min(), slot, place.child("min"));
            number(uniform.max(), slot, place.child("max"));
            ordered(uniform.min(), uniform.max(), place);
        } else if (value instanceof Value.Normal normal) {
            normal(normal, slot);
        } else if (value instanceof Value.PerNeuron array) {
            array(array, slot);
        }
    }

    private void normal(Value.Normal normal, Walker.Slot slot) {
        Place place = slot.place();
        Walker.visit(new Value.Normal(0, normal.sd()), place, this::check);
        // Only the draws go to the nearest step.
        boolean delay = slot.key().clock() == Key.Clock.DELAY;
        number(delay && normal.mean() >= 1 ? Math.rint(normal.mean()) : normal.mean(), slot, place.child("mean"));
        double min = Objects.requireNonNullElse(normal.min(), Double.NEGATIVE_INFINITY);
        double max = Objects.requireNonNullElse(normal.max(), Double.POSITIVE_INFINITY);
        if (normal.min() != null) {
            number(min, slot, place.child("min"));
        }
        if (normal.max() != null) {
            number(max, slot, place.child("max"));
        }
        if (ordered(min, max, place) && normal.isBounded() && kept(normal, min, max) < LEAST_KEPT) {
            report.error(
                    place, "hardly any draw lies between its bounds. Move them towards the mean, or raise the sd.");
        }
        double lowest = Math.max(min, normal.mean() - 4 * normal.sd());
        if (slot.key().positive() && normal.mean() > 0 && lowest < 0) {
            report.warning(place, "must be above 0, but some draws will not be. Use a smaller sd, or add a \"min\".");
        } else if (delay && report.grid.delaySteps(lowest) < 0) {
            report.warning(place, "some draws will be shorter than a delay can be. Add a \"min\".");
        }
    }

    /** Returns the share of the draws that lie within bounds. */
    private static double kept(Value.Normal normal, double min, double max) {
        if (!(normal.sd() > 0)
                || !Double.isFinite(normal.sd() + normal.mean())
                || Double.isNaN(min)
                || Double.isNaN(max)) {
            return normal.mean() < min || normal.mean() > max ? 0 : 1;
        }
        var draws = new org.apache.commons.math3.distribution.NormalDistribution(null, normal.mean(), normal.sd());
        return draws.cumulativeProbability(max) - draws.cumulativeProbability(min);
    }

    /** Checks an array, which may have come from a file. The rows of a list are counted once that has been read. */
    void array(Value.PerNeuron array, Walker.Slot slot) {
        report.oneForEach(slot.place(), array.values().size(), "number", Report.size(report.groupAt(slot.place())));
        each(array.values(), slot);
    }

    private void each(List<? extends Number> numbers, Walker.Slot slot) {
        for (int i = 0; i < numbers.size(); i++) {
            String fault = fault(numbers.get(i).doubleValue(), slot);
            if (fault != null && !report.rowError(slot.place(), i, fault)) {
                break;
            }
        }
    }

    private boolean ordered(double min, double max, Place place) {
        if (min > max) {
            report.error(place, "min is above max. Swap them.");
        }
        return min <= max;
    }

    void number(double number, Walker.Slot slot, Place place) {
        String fault = fault(number, slot);
        if (fault != null) {
            boolean weight = number < 0 && slot.field().name().equals("weight");
            boolean plastic = slot.owner() instanceof Connection connection && connection.target() != null;
            report.error(
                    place,
                    fault
                            + (!weight
                                    ? ""
                                    : plastic
                                            ? " stdp needs weights from 0."
                                            : " To inhibit, set the sender's sign to inhibitory."));
        }
    }

    private @Nullable String fault(double number, Walker.Slot slot) {
        Key key = slot.key();
        String wanted;
        if (!Float.isFinite((float) number)) {
            wanted = "a finite number that fits 32 bits (up to 3.4E38)";
        } else if (key.positive() && (float) number < Float.MIN_NORMAL) {
            wanted = number > 0 ? "at least 1.2E-38, to fit 32 bits" : "above 0";
        } else {
            return number < 0 && report.subjects.isSignedWeight(slot.owner(), slot.field(), slot.place())
                    ? null
                    : RangeWords.fault(grid -> Range.of(key, grid), report.grid, number);
        }
        return "must be " + wanted + ", not " + JsonText.number(number) + ".";
    }

    private void reference(String name, Key.Refers refers, Place place) {
        switch (refers) {
            case GROUP -> known(name, "group", report.groups.keySet(), place);
            case CONNECTION -> known(name, "connection", report.connections.keySet(), place);
            case NEURON_TYPE -> known(name, "neuron type", neuronTypes, place);
            case SYNAPSE_TYPE -> known(name, "synapse type", synapseTypes, place);
            case DEVICE -> {
                if (!Device.isValid(name)) {
                    report.error(place, Words.quote(name) + " is not a device. Write auto, cpu, gpu, cpu:N or gpu:N.");
                }
            }
            case FILE, NOTHING -> {}
        }
    }

    private void known(String name, String kind, Set<String> names, Place place) {
        if (names.contains(name)) {
            return;
        }
        String message = "there is no " + kind + " " + Words.quote(name) + "." + report.suggest(name, names);
        if (DECORATION.contains(place.steps().get(0))) {
            report.warning(place, message);
        } else {
            report.error(place, message);
        }
    }
}
