package org.spikewright.internal.backend.cuda;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.spikewright.internal.dynamics.Decay;

/** One struct of {@code tables.cuh}, filled in by name. A wrong name or type, or a member left out, is an exception. */
final class Struct {
    private final String type;
    private final int[] words;
    private final KernelTables.Layout layout;

    /** By the members' indices. */
    private final BitSet unset = new BitSet();

    Struct(String type) {
        this.type = type;
        layout = KernelTables.struct(type);
        words = new int[layout.bytes() / 4];
        unset.set(0, layout.members().size());
    }

    Struct copy() {
        Struct copy = new Struct(type);
        System.arraycopy(words, 0, copy.words, 0, words.length);
        copy.unset.and(unset);
        return copy;
    }

    /** Returns structs end to end, as an array holds them. */
    static int[] join(List<Struct> structs) {
        int end = 0;
        for (Struct struct : structs) {
            end += struct.words.length;
        }
        int[] joined = new int[end];
        end = 0;
        for (Struct struct : structs) {
            System.arraycopy(struct.words(), 0, joined, end, struct.words.length);
            end += struct.words.length;
        }
        return joined;
    }

    static Struct range(int first, int end) {
        return new Struct("Range").set("first", first).set("end", end);
    }

    static Struct of(Decay decay) {
        return new Struct("Decay").set("kept", decay.kept()).set("lost", decay.lost());
    }

    /** Takes a whole number or an address. A {@code u32} takes the low half, as steps go round in the kernels. */
    Struct set(String name, long value) {
        KernelTables.Member member = member(name, "int", "u32", "i64", "u64", KernelTables.POINTER);
        return put(member, member.type().equals("int") ? Math.toIntExact(value) : value);
    }

    Struct set(String name, boolean value) {
        return put(member(name, "int"), value ? 1 : 0);
    }

    Struct set(String name, double value) {
        KernelTables.Member member = member(name, "float", "double");
        return put(
                member,
                member.bytes() == Float.BYTES
                        ? Float.floatToRawIntBits((float) value)
                        : Double.doubleToRawLongBits(value));
    }

    Struct set(String name, Buffer buffer) {
        return put(member(name, KernelTables.POINTER), buffer.address());
    }

    /** Takes the name of an enum's constant. */
    Struct set(String name, String constant) {
        return put(member(name, "int"), KernelTables.constant(constant));
    }

    Struct set(String name, Struct inner) {
        return set(name, 0, inner);
    }

    /** Sets one element of an array. The others are 0 until they are set. */
    Struct set(String name, int index, Struct inner) {
        KernelTables.Member member = member(name, inner.type);
        System.arraycopy(inner.words(), 0, words, element(member, index), inner.words.length);
        return this;
    }

    Struct set(String name, int index, float value) {
        words[element(member(name, "float"), index)] = Float.floatToRawIntBits(value);
        return this;
    }

    Struct set(String name, int index, int value) {
        words[element(member(name, "int"), index)] = value;
        return this;
    }

    /** Leaves at 0, or null, all that is not set. */
    Struct restZero() {
        unset.clear();
        return this;
    }

    private static int element(KernelTables.Member member, int index) {
        return (member.offset() + Objects.checkIndex(index, member.count()) * member.bytes()) / 4;
    }

    private KernelTables.Member member(String name, String... types) {
        KernelTables.Member member = Objects.requireNonNull(layout.members().get(name), name);
        for (String allowed : types) {
            if (allowed.equals(member.type())) {
                unset.clear(member.index());
                return member;
            }
        }
        throw new IllegalArgumentException(type + "." + name + " is of type " + member.type() + ".");
    }

    private Struct put(KernelTables.Member member, long bits) {
        for (int word = 0; word < member.bytes() / 4; word++) {
            words[member.offset() / 4 + word] = (int) (bits >>> (32 * word));
        }
        return this;
    }

    int[] words() {
        if (!unset.isEmpty()) {
            List<String> names = List.copyOf(layout.members().keySet());
            throw new IllegalStateException(
                    type + " lacks " + unset.stream().mapToObj(names::get).toList() + ".");
        }
        return words;
    }
}
