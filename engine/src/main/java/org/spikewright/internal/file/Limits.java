package org.spikewright.internal.file;

import java.io.IOException;
import org.spikewright.internal.diagnostics.Words;

/** The limits on what is read, which docs/limits.md states. */
public final class Limits {
    /** Of a network file. Tables are read row by row, so only memory bounds them. */
    public static final long FILE_BYTES = 2_000_000_000L;

    public static final int NESTING = 32;
    public static final int TEXT_LENGTH = 1_000_000;

    /** In the whole network, so that a global id fits an int. */
    public static final int NEURONS = 2_000_000_000;

    /** In one NumPy array. */
    public static final int ARRAY_NUMBERS = 2_000_000_000;

    /** The pairs that a {@code formula} pattern may be worked out for. */
    public static final long FORMULA_PAIRS = 10_000_000_000L;

    public static final int IMAGE_PIXELS = 100_000_000;

    /** The heap that one byte of a list of synapses or spikes takes while it is read. */
    static final int HEAP_PER_FILE_BYTE = 4;

    /** The heap that one number of a flat array takes while it is read. */
    static final int HEAP_PER_VALUE = 100;

    private Limits() {}

    /** Throws, before anything is allocated, if the heap could never hold so much. */
    static void requireHeap(long bytes, String what, String whatFits) throws IOException {
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw tooBig(bytes, what, whatFits);
        }
    }

    /** Throws if a file that is held whole could not be read into the heap. */
    static void requireHeapForFile(long fileBytes) throws IOException {
        long mostBytes = Runtime.getRuntime().maxMemory() / HEAP_PER_FILE_BYTE;
        if (fileBytes > mostBytes) {
            throw tooBig(
                    fileBytes * HEAP_PER_FILE_BYTE,
                    "Reading a file of " + Words.bytes(fileBytes),
                    "a file of up to " + Words.bytes(mostBytes));
        }
    }

    private static IOException tooBig(long bytes, String what, String whatFits) {
        return new IOException(what + " needs about " + Words.bytes(bytes) + " of memory, and " + heapAdvice(whatFits));
    }

    /** Ends a sentence about too little memory. */
    public static String heapAdvice(String whatFits) {
        // An installed program's launcher is no script, and reads only Java's own variable.
        String variable = System.getProperty("jpackage.app-version") == null ? "SPIKEWRIGHT_OPTS" : "JAVA_TOOL_OPTIONS";
        return "Java may use " + Words.bytes(Runtime.getRuntime().maxMemory()) + ". Use " + whatFits
                + ", or allow more with " + variable + "=-Xmx<size>.";
    }
}
