package org.spikewright.internal.schema;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.diagnostics.Place;

/** Reads and rebuilds the model's records by their declared keys, so that no tool lists the keys again. */
public final class Schema {
    private static final ClassValue<List<Field>> FIELDS = cached(type -> Arrays.stream(type.getRecordComponents())
            .filter(component -> component.isAnnotationPresent(Key.class))
            .map(Field::of)
            .toList());

    // Reflection is slow, and each edit in the window walks and rebuilds many records.
    private static final ClassValue<Map<String, Field>> FIELDS_BY_NAME =
            cached(type -> fields(type).stream().collect(Collectors.toMap(Field::name, field -> field)));
    private static final ClassValue<List<Class<?>>> VARIANTS = cached(Schema::findVariants);
    private static final ClassValue<List<String>> VARIANT_TYPES = cached(type -> variants(type).stream()
            .map(variant -> variant.getAnnotation(Variant.class).type())
            .toList());
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = cached(Schema::findConstructor);

    private Schema() {}

    private static <T> ClassValue<T> cached(Function<Class<?>, T> compute) {
        return new ClassValue<>() {
            @Override
            protected T computeValue(Class<?> type) {
                return compute.apply(type);
            }
        };
    }

    /** Returns a record's keys, in file order. */
    public static List<Field> fields(Class<?> type) {
        return FIELDS.get(type);
    }

    /** Returns the keys of anything that a key can hold. Numbers, texts and the like have none. */
    public static List<Field> fieldsOf(Object item) {
        return item instanceof Record ? fields(item.getClass()) : List.of();
    }

    public static Optional<Field> field(Class<?> type, String name) {
        return Optional.ofNullable(FIELDS_BY_NAME.get(type).get(name));
    }

    /**
     * Returns the records that a sealed interface permits, each with a {@link Variant}, in the order of its permits
     * clause. Without that clause the order, and so that of menus and messages, would depend on the compiler.
     */
    public static List<Class<?>> variants(Class<?> sealed) {
        return VARIANTS.get(sealed);
    }

    private static List<Class<?>> findVariants(Class<?> sealed) {
        return Arrays.stream(sealed.getPermittedSubclasses())
                .flatMap(type -> type.isRecord() ? Stream.<Class<?>>of(type) : variants(type).stream())
                .toList();
    }

    /** Returns what files call those records, in the same order. */
    public static List<String> variantTypes(Class<?> sealed) {
        return VARIANT_TYPES.get(sealed);
    }

    public static Optional<Class<?>> variant(Class<?> sealed, String type) {
        List<String> types = variantTypes(sealed);
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).equalsIgnoreCase(type)) {
                return Optional.of(variants(sealed).get(i));
            }
        }
        return Optional.empty();
    }

    /** Returns the version of the file format that first has a key or a type. */
    public static int since(java.lang.reflect.AnnotatedElement declaration) {
        Since since = declaration.getAnnotation(Since.class);
        return since == null ? 1 : since.value();
    }

    /** Returns an enum constant's spelling in a file. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Object> constant(Class<?> enumType, String word) {
        return Arrays.<Object>stream(enumType.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(word))
                .findFirst();
    }

    /** Returns a record with every key at its default. */
    public static <T> T create(Class<T> type) {
        return create(type, Map.of());
    }

    /** Returns a record with the given keys, and the others at their defaults. */
    public static <T> T create(Class<T> type, Map<String, ?> values) {
        values.keySet().forEach(name -> require(type, name));
        return construct(
                type, field -> values.containsKey(field.name()) ? values.get(field.name()) : field.defaultValue());
    }

    /** Returns what stands at a place below the root, or null for an absent key. */
    public static @Nullable Object get(Object root, Place place) {
        Object item = root;
        for (String step : place.steps()) {
            item = item == null ? null : child(item, step);
        }
        return item;
    }

    /** Returns a copy of a record with one key changed. For a key that the code knows, use {@link Edit}. */
    public static <T> T with(T owner, String key, @Nullable Object value) {
        return with(owner, Place.of(key), value);
    }

    /** Returns a copy of the root with what stands at a place replaced. Everything else is shared. Null removes a name. */
    @SuppressWarnings("unchecked")
    public static <T> T with(T root, Place place, @Nullable Object value) {
        return (T) Objects.requireNonNull(replace(root, place.steps(), value));
    }

    private static @Nullable Object replace(@Nullable Object item, List<String> steps, @Nullable Object value) {
        if (steps.isEmpty()) {
            return value;
        }
        String step = steps.get(0);
        Object owner = Objects.requireNonNull(item, step);
        Object changed = replace(child(owner, step), steps.subList(1, steps.size()), value);
        if (owner instanceof List<?> list) {
            List<Object> copy = new ArrayList<>(list);
            copy.set(Integer.parseInt(step), changed);
            return List.copyOf(copy);
        }
        if (owner instanceof Map<?, ?> names) {
            Map<Object, Object> copy = new LinkedHashMap<>(names);
            copy.compute(step, (name, old) -> changed);
            return Collections.unmodifiableMap(copy);
        }
        return construct(owner.getClass(), field -> field.name().equals(step) ? changed : field.get(owner));
    }

    private static @Nullable Object child(Object item, String step) {
        if (item instanceof Map<?, ?> names) {
            return names.get(step);
        }
        return item instanceof List<?> list
                ? list.get(Integer.parseInt(step))
                : require(item.getClass(), step).get(item);
    }

    private static Field require(Class<?> type, String name) {
        return field(type, name)
                .orElseThrow(() -> new IllegalArgumentException(type.getSimpleName() + " has no key " + name));
    }

    private static <T> T construct(Class<T> type, Function<Field, @Nullable Object> values) {
        List<Field> fields = fields(type);
        Object[] arguments = new Object[fields.size()];
        Arrays.setAll(arguments, i -> fields.get(i).widen(values.apply(fields.get(i))));
        try {
            return type.cast(CONSTRUCTORS.get(type).newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Constructor<?> findConstructor(Class<?> type) {
        try {
            return type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
