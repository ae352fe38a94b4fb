package org.spikewright.internal.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.spikewright.internal.compile.Quantities;
import org.spikewright.internal.compile.Types;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.equations.CheckedType;
import org.spikewright.internal.equations.Inputs;
import org.spikewright.internal.equations.Variable;
import org.spikewright.internal.equations.tree.Input;
import org.spikewright.internal.equations.tree.Term;
import org.spikewright.internal.equations.tree.Terms;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Event;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.Pattern;
import org.spikewright.internal.model.Stimulus;
import org.spikewright.internal.model.Value;
import org.spikewright.internal.schema.Walker;

/**
 * Checks each expression that stands alone in the file, in its own scope and against the unit of what it sets. One that
 * reads only constants is put in as its number, unless a type takes it: that way it need not go through its shown unit.
 */
final class ExpressionRules {
    private final Report report;
    private final Quantities quantities;
    private final Mistakes mistakes;
    private final KeyRules keys;

    ExpressionRules(Report report, Quantities quantities) {
        this.report = report;
        this.quantities = quantities;
        this.mistakes = new Mistakes(report);
        this.keys = new KeyRules(report);
    }

    Network resolve(Network network) {
        return Walker.rewrite(network, slot -> concerns(slot) ? resolve(slot) : slot.value());
    }

    /** Returns whether a slot may hold something to check here. */
    static boolean concerns(Walker.Slot slot) {
        return slot.value() instanceof Value.Expression
                || slot.owner() instanceof Event.SetValue
                || (slot.value() instanceof String && slot.key().code());
    }

    private Object resolve(Walker.Slot slot) {
        Object owner = slot.owner();
        if (owner instanceof Event.SetValue
                && slot.value() instanceof Value.PerNeuron array
                && quantities
                                .connectionAt(slot.place())
                                .map(Connection::pattern)
                                .orElse(null)
                        instanceof Pattern.Listed list
                && list.synapses() != null) {
            report.oneForEachRow(slot.place(), array, list.synapses());
        }
        if (slot.value() instanceof String text
                && slot.key().code()
                && (owner instanceof Pattern || owner instanceof Stimulus)) {
            check(text, slot);
        } else if (slot.value() instanceof Value.Expression expression
                && !slot.field().holdsNames()) {
            return check(expression.text(), slot).map(term -> value(term, slot)).orElse(expression);
        }
        return slot.value();
    }

    private Optional<Term> check(String text, Walker.Slot slot) {
        Place place = slot.place();
        List<Term> term = new ArrayList<>();
        Types.unlessMistaken(() ->
                        quantities.scope(slot.owner(), slot.field(), place).filter(scope -> hasUnit(slot)))
                .ifPresent(scope -> mistakes.attempt(
                        () -> term.add(
                                scope.shown(place.last(), text, quantities.unit(slot.owner(), slot.field(), place))),
                        place.parent()));
        return term.stream().findFirst();
    }

    /** Returns whether the name that a key sets exists. If not, that is reported elsewhere, and a unit would be a guess. */
    private boolean hasUnit(Walker.Slot slot) {
        Object owner = slot.owner();
        String name = owner instanceof Event.SetValue set
                ? set.name()
                : owner instanceof Stimulus stimulus
                        ? stimulus.variable()
                        : owner instanceof Group.Background background
                                        && slot.field().name().equals("weight")
                                ? background.target()
                                : null;
        Optional<CheckedType> type = quantities.typeAt(slot.place());
        if (name != null) {
            return type.isEmpty() || type.get().variable(name).isPresent();
        }
        Optional<Connection> connection = quantities.connectionAt(slot.place());
        return connection.isEmpty()
                || connection.get().target() == null
                || !Quantities.isWeight(owner, slot.field())
                || quantities
                        .types()
                        .ofGroup(connection.get().to())
                        .flatMap(cell -> cell.variable(
                                Objects.requireNonNull(connection.get().target())))
                        .isPresent();
    }

    private Value value(Term term, Walker.Slot slot) {
        Object owner = slot.owner();
        Place place = slot.place();
        if (owner instanceof Event.SetValue set) {
            shared(set, term, place);
        }
        OptionalDouble constant = quantities.constant(term);
        if (constant.isEmpty()) {
            return (Value) slot.value();
        }
        double number = Quantities.asWritten(constant.getAsDouble());
        boolean weight = Quantities.isWeight(owner, slot.field());
        boolean typed = owner instanceof Event.SetValue
                || owner instanceof Stimulus.Clamp
                || (weight && quantities.typeAt(place).isPresent());
        if (!typed || Double.isNaN(number)) {
            keys.number(number, slot, place);
        }
        if (weight
                && owner instanceof Connection connection
                && (float) number > ConnectionRules.maxWeight(connection)) {
            report.error(place, ConnectionRules.aboveMaxWeight(number, connection));
        }
        return typed ? (Value) slot.value() : Value.of(number);
    }

    private void shared(Event.SetValue set, Term term, Place place) {
        quantities.typeAt(place).filter(type -> isShared(type, set.name())).ifPresent(type -> {
            if (Terms.inputs(List.of(term)).stream().anyMatch(input -> differs(type, input))) {
                report.error(
                        place,
                        set.name()
                                + " is (shared), so its value cannot read what differs from one to the next, such as i.");
            }
        });
    }

    private static boolean differs(CheckedType type, Input input) {
        if (input instanceof Inputs.Stored stored) {
            return !isShared(type, stored.name())
                    && type.variable(stored.name())
                            .filter(variable -> variable.kind() == Variable.Kind.PARAMETER)
                            .isEmpty();
        }
        return input instanceof Inputs.BuiltIn && !input.isShared();
    }

    private static boolean isShared(CheckedType type, String name) {
        return type.variable(name)
                .filter(variable -> variable.has(Variable.Flag.SHARED))
                .isPresent();
    }
}
