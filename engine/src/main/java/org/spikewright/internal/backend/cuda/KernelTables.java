package org.spikewright.internal.backend.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The structs and enums of {@code tables.cuh}, read from that file so that one declaration serves the host and the kernels. */
final class KernelTables {
    /** A member of a struct, or an array of {@code count} of them. The type of every pointer is {@link #POINTER}. */
    record Member(int index, String type, int offset, int bytes, int count) {}

    record Layout(Map<String, Member> members, int bytes, int alignment) {}

    static final String POINTER = "*";

    private static final Pattern DECLARATION = Pattern.compile("(struct|enum) (\\w+) \\{([^}]*)}");
    private static final Pattern MEMBERS = Pattern.compile("(?:const )?(\\w+)([^;]+);");
    private static final Pattern NAME = Pattern.compile("(\\*?)\\s*(\\w+)(?:\\[(\\w+)])?");
    private static final Map<String, Integer> PLAIN_BYTES =
            Map.of("int", 4, "u32", 4, "float", 4, "i64", 8, "u64", 8, "double", 8, POINTER, 8);
    private static final Map<String, Layout> STRUCTS = new HashMap<>();
    private static final Map<String, Integer> CONSTANTS = new HashMap<>();

    static {
        Matcher declaration = DECLARATION.matcher(resource("tables.cuh").replaceAll("//.*", ""));
        while (declaration.find()) {
            if (declaration.group(1).equals("struct")) {
                STRUCTS.put(declaration.group(2), layOut(declaration.group(3)));
            } else {
                String[] names = declaration.group(3).split(",", -1);
                IntStream.range(0, names.length).forEach(i -> CONSTANTS.put(names[i].strip(), i));
            }
        }
    }

    private KernelTables() {}

    /** Returns one of the files that come with the kernels. */
    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(
                KernelTables.class.getResourceAsStream("/org/spikewright/kernels/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts each member at the next multiple of its alignment, as C does. */
    private static Layout layOut(String body) {
        Map<String, Member> members = new LinkedHashMap<>();
        int end = 0;
        int widest = 1;
        for (Matcher line = MEMBERS.matcher(body); line.find(); ) {
            for (Matcher name = NAME.matcher(line.group(2)); name.find(); ) {
                String type = name.group(1).isEmpty() ? line.group(1) : POINTER;
                Integer plain = PLAIN_BYTES.get(type);
                int bytes = plain != null ? plain : bytes(type);
                int alignment = plain != null ? plain : struct(type).alignment;
                String length = Objects.requireNonNullElse(name.group(3), "1");
                int count = Character.isDigit(length.charAt(0)) ? Integer.parseInt(length) : constant(length);
                members.put(name.group(2), new Member(members.size(), type, aligned(end, alignment), bytes, count));
                end = aligned(end, alignment) + bytes * count;
                widest = Math.max(widest, alignment);
            }
        }
        return new Layout(members, aligned(end, widest), widest);
    }

    private static int aligned(int offset, int alignment) {
        return (offset + alignment - 1) / alignment * alignment;
    }

    static Layout struct(String name) {
        return Objects.requireNonNull(STRUCTS.get(name), name);
    }

    static int bytes(String struct) {
        return struct(struct).bytes;
    }

    static Member member(String struct, String name) {
        return Objects.requireNonNull(struct(struct).members.get(name), name);
    }

    /** Returns the number of an enum's constant. */
    static int constant(String name) {
        return Objects.requireNonNull(CONSTANTS.get(name), name);
    }
}
