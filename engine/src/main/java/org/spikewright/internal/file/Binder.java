package org.spikewright.internal.file;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.model.Delay;
import org.spikewright.internal.model.Neurons;
import org.spikewright.internal.model.NumberRows;
import org.spikewright.internal.model.Pairs;
import org.spikewright.internal.model.SpikeTrains;
import org.spikewright.internal.model.SynapseList;
import org.spikewright.internal.model.Value;
import org.spikewright.internal.schema.Field;
import org.spikewright.internal.schema.Key;
import org.spikewright.internal.schema.Schema;
import org.spikewright.internal.schema.Variant;

/**
 * Builds the model's records from {@link Node}s by their declared keys. After a fault it goes on with its best guess,
 * so that one reading finds every problem.
 */
final class Binder {
    private static final String TYPE = "type";

    private final Findings findings;
    private final Lines lines;

    Binder(Findings findings, Lines lines) {
        this.findings = findings;
        this.lines = lines;
    }

    <T> T record(Class<T> type, Node.Members node, Place place) {
        Map<String, @Nullable Object> values = new HashMap<>();
        node.members().forEach((key, member) -> {
            Optional<Field> field = Schema.field(type, key);
            if (field.isPresent()) {
                values.put(key, field(field.get(), member, place.child(key)));
            } else if (!(key.equals(TYPE) && type.isAnnotationPresent(Variant.class))) {
                List<String> known =
                        Schema.fields(type).stream().map(Field::name).toList();
                findings.add(place.child(key), member.line(), "unknown key. " + Words.suggest(key, known));
                // A guess is bound only to spare Verify from reporting its absence.
                Words.nearest(key, known)
                        .filter(name -> !node.members().containsKey(name))
                        .flatMap(name -> Schema.field(type, name))
                        .ifPresent(meant -> values.put(
                                meant.name(),
                                new Binder(new Findings(), lines).field(meant, member, place.child(meant.name()))));
            }
        });
        for (Field field : Schema.fields(type)) {
            if (field.key().required() && !values.containsKey(field.name())) {
                findings.add(
                        place.child(field.name()),
                        node.line(),
                        "this required key is missing. " + field.key().help());
            }
        }
        return Schema.create(type, values);
    }

    @Nullable
    Object field(Field field, Node node, Place place) {
        lines.put(place, node.line());
        if (field.optional() && node instanceof Node.Atom atom && atom.value() == null) {
            return null;
        }
        Object value = field.key().code()
                ? code(node, place)
                : field.list() ? list(field.type(), node, place) : value(field.type(), node, place);
        if (value instanceof String device && field.key().refers() == Key.Refers.DEVICE) {
            return device.toLowerCase(Locale.ROOT);
        }
        if (value instanceof Value.Uniform range && field.key().clock() == Key.Clock.DELAY) {
            return new Delay(range.min(), range.max()).value();
        }
        return value == null ? field.initialValue() : value;
    }

    /** Reads text in the equation language, and notes the file's line for each of its own. */
    private @Nullable Object code(Node node, Place place) {
        if (node instanceof Node.Numeral number) {
            return JsonText.number(number.value());
        }
        if (!(node instanceof Node.Items array)) {
            return value(String.class, node, place);
        }
        List<String> texts = new ArrayList<>();
        IntStream.Builder fileLines = IntStream.builder();
        for (Node item : array.items()) {
            String text = value(String.class, item, place.child(texts.size())) instanceof String given ? given : "";
            texts.add(text);
            Arrays.stream(text.split("\n", -1)).forEach(unused -> fileLines.add(item.line()));
        }
        lines.putRows(place, fileLines.build().toArray());
        return String.join("\n", texts);
    }

    private @Nullable Object names(Node node, Place place) {
        if (!(node instanceof Node.Members object)) {
            return wrongType(node, place, "an object of names and values, such as {\"tau\": \"20*ms\"}");
        }
        Map<String, Object> values = new LinkedHashMap<>();
        object.members().forEach((name, member) -> {
            lines.put(place.child(name), member.line());
            Object value = member instanceof Node.Atom atom && atom.value() instanceof Boolean flag
                    ? Value.of(flag ? 1 : 0)
                    : anyValue(member, place.child(name));
            values.put(name, value == null ? Value.of(1) : value);
        });
        return Collections.unmodifiableMap(values);
    }

    private @Nullable Object neurons(Node node, Place place) {
        if (node instanceof Node.Atom atom && atom.value() instanceof String) {
            return word(node, place, List.of(Neurons.ALL_WORD))
                    .map(all -> Neurons.ALL)
                    .orElse(null);
        }
        List<Object> listed = list(Integer.class, node, place);
        return listed == null
                ? null
                : new Neurons(listed.stream().map(Integer.class::cast).toList());
    }

    private @Nullable List<Object> list(Class<?> type, Node node, Place place) {
        if (!(node instanceof Node.Items array)) {
            wrongType(node, place, node instanceof Node.Rows ? "one flat array" : "an array in [ ]");
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (Node item : array.items()) {
            Place at = place.child(items.size());
            lines.put(at, item.line());
            Object value = value(type, item, at);
            if (value == null) {
                value = standIn(type);
            }
            items.add(value);
        }
        return List.copyOf(items);
    }

    /** Returns something to hold a wrong item's place, so that the items after it keep their indices. */
    private static Object standIn(Class<?> type) {
        if (type.isRecord() || type.isSealed()) {
            Class<?> concrete = type.isRecord() ? type : Schema.variants(type).get(0);
            return Schema.create(concrete);
        }
        if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        return Objects.requireNonNull(
                Map.of(Integer.class, 1, Long.class, 1L, Double.class, 1.0, Boolean.class, false, String.class, "")
                        .get(type));
    }

    /** Returns null after reporting a fault. */
    private @Nullable Object value(Class<?> type, Node node, Place place) {
        if (type == String.class || type == Boolean.class) {
            return node instanceof Node.Atom atom && type.isInstance(atom.value())
                    ? atom.value()
                    : wrongType(node, place, type == String.class ? "text in double quotes" : "true or false");
        }
        if (type == Double.class) {
            return node instanceof Node.Numeral number ? number.value() : wrongType(node, place, "a number");
        }
        if (type == Integer.class || type == Long.class) {
            return whole(type, node, place);
        }
        if (type.isEnum()) {
            List<String> words = Arrays.stream(type.getEnumConstants())
                    .map(constant -> Schema.word((Enum<?>) constant))
                    .toList();
            return word(node, place, words)
                    .flatMap(word -> Schema.constant(type, word))
                    .orElse(null);
        }
        if (type == Value.class) {
            return anyValue(node, place);
        }

        if (type == Map.class) {
            return names(node, place);
        }
        if (type == Neurons.class) {
            return neurons(node, place);
        }
        if (RowBinder.binds(type)) {
            return rows(type, node, place);
        }
        if (!(node instanceof Node.Members members)) {
            return wrongType(node, place, "an object in { }");
        }
        return type.isRecord() ? record(type, members, place) : variant(type, members, place);
    }

    private @Nullable Object whole(Class<?> type, Node node, Place place) {
        if (!(node instanceof Node.Numeral number) || number.value() != Math.rint(number.value())) {
            return wrongType(node, place, "a whole number");
        }
        try {
            BigDecimal exact =
                    new BigDecimal(number.spelling() == null ? Double.toString(number.value()) : number.spelling());
            return type == Long.class ? (Object) exact.longValueExact() : (Object) exact.intValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            findings.add(
                    place,
                    node.line(),
                    JsonText.number(number.value()) + " is out of range. No whole number here may pass "
                            + (type == Long.class ? Long.MAX_VALUE : Integer.MAX_VALUE) + " in size.");
            return null;
        }
    }

    /** Returns the choice that a text names in any letter case or, after a report, the one that it resembles. */
    private Optional<String> word(Node node, Place place, List<String> choices) {
        if (!(value(String.class, node, place) instanceof String text)) {
            return Optional.empty();
        }
        if (choices.stream().anyMatch(text::equalsIgnoreCase)) {
            return Optional.of(text);
        }
        findings.add(place, node.line(), Words.quote(text) + " is not known. " + Words.suggest(text, choices));
        return Words.nearest(text, choices);
    }

    private @Nullable Object variant(Class<?> sealed, Node.Members node, Place place) {
        List<String> types = Schema.variantTypes(sealed);
        Node type = node.members().get(TYPE);
        if (type == null) {
            findings.add(
                    place.child(TYPE),
                    node.line(),
                    "this required key is missing. The choices are " + String.join(", ", types) + ".");
            return null;
        }
        return word(type, place.child(TYPE), types)
                .flatMap(word -> Schema.variant(sealed, word))
                .<Object>map(variant -> record(variant, node, place))
                .orElse(null);
    }

    private @Nullable Object anyValue(Node node, Place place) {
        if (node instanceof Node.Numeral number) {
            return Value.of(number.value());
        }
        if (node instanceof Node.Atom atom && atom.value() instanceof String text) {
            return new Value.Expression(text);
        }
        if (node instanceof Node.Items array) {
            int[] itemLines = array.items().stream().mapToInt(Node::line).toArray();
            lines.putRows(place, itemLines);
            Double[] numbers = new Double[itemLines.length];
            for (int i = 0; i < numbers.length; i++) {
                if (array.items().get(i) instanceof Node.Numeral number) {
                    numbers[i] = number.value();
                } else {
                    findings.addRow(place, i, itemLines[i], "must be a number.");
                    numbers[i] = 1.0;
                }
            }
            return new Value.PerNeuron(List.of(numbers));
        }
        if (node instanceof Node.Members object) {
            for (Class<?> form :
                    List.of(Value.Normal.class, Value.Uniform.class, Value.Image.class, Value.FromFile.class)) {
                if (Schema.fields(form).stream()
                        .anyMatch(
                                key -> key.key().required() && object.members().containsKey(key.name()))) {
                    return record(form, object, place);
                }
            }
        }
        return wrongType(
                node,
                place,
                "a number, {\"min\": a, \"max\": b}, {\"mean\": m, \"sd\": s}, a flat array, an expression in quotes or {\"file\": name}");
    }

    private @Nullable Object rows(Class<?> type, Node node, Place place) {
        if (node instanceof Node.Rows rows) {
            lines.putRows(place, rows.lines);
            return new RowBinder(findings).bind(type, rows, place);
        }
        if (type == NumberRows.class
                && node instanceof Node.Items
                && anyValue(node, place) instanceof Value.PerNeuron column) {
            return new NumberRows(1, column.toArray());
        }
        if (node instanceof Node.Items array && array.items().isEmpty()) {
            return type == SynapseList.class
                    ? SynapseList.EMPTY
                    : type == Pairs.class ? new Pairs(List.of()) : SpikeTrains.EMPTY;
        }
        return wrongType(node, place, "an array of arrays of numbers, such as [[...], [...]]");
    }

    private @Nullable Object wrongType(Node node, Place place, String wanted) {
        String found;
        if (node instanceof Node.Numeral number) {
            found = JsonText.number(number.value());
        } else if (node instanceof Node.Atom atom) {
            found = atom.value() instanceof String text ? "the text " + Words.quote(text) : "" + atom.value();
        } else {
            found = node instanceof Node.Members ? "this object" : "this array";
        }
        findings.add(place, node.line(), "must be " + wanted + ", not " + found + ".");
        return null;
    }
}
