package org.spikewright.internal.runtime;

import java.util.List;
import java.util.Optional;
import org.spikewright.internal.device.Host;
import org.spikewright.internal.partition.Estimator;
import org.spikewright.internal.partition.Partition;
import org.spikewright.internal.partition.Plan;

/** One kind of hardware. It lists its devices, estimates time and memory on them, and opens runtimes there. */
public interface Backend extends Estimator {
    /** Lists the devices of this kind without opening any, or throws a {@link SimulationException} that says why not. */
    List<Host> hosts();

    /** Returns whether a host is open in this process, so that measuring it takes no time. */
    default boolean isOpen(Host host) {
        return false;
    }

    /** Opens a host to learn its free memory, or that it is busy. It stays open a little while, for the run to come. */
    default Host measure(Host host) {
        return host;
    }

    /** Loads the Java classes that set-up needs, for a caller with a core to spare. It touches no hardware. */
    default void loadClasses() {}

    /** Closes a host that was measured, unless a run is using it. */
    default void letGo(Host host) {}

    /** Tries the direct way from one of its hosts to another, and returns a sentence where that proves unsafe. */
    default Optional<String> pair(Host sender, Host receiver) {
        return Optional.empty();
    }

    /** Returns the memory that is free on a host now. It may tidy up where less is free than is wanted. */
    long freeBytes(Host host, long wantedBytes);

    /** Returns a sentence on what to do about a network that is too big for a host. */
    String memoryAdvice();

    PartitionRuntime open(Plan plan, Partition partition, SetupProgress progress);
}
