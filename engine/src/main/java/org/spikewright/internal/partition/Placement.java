package org.spikewright.internal.partition;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.model.Group;

/**
 * What the user asks of the devices, beyond what the file says. None of it changes a spike.
 *
 * @param gpus spread the {@code auto} groups over this many GPUs, or 0 to let cost decide
 * @param device the device of every group, or null to follow the file
 * @param places devices by group name, which win over {@code device}
 * @param strictDevices whether hosting a GPU partition on the CPU is an error
 * @param threads the most CPU threads to use, or 0 to let the plan choose
 */
public record Placement(
        int gpus,
        @Nullable Device device,
        Map<String, Device> places,
        boolean strictDevices,
        int threads,
        Set<ForcedPath> forcedPaths) {
    public static final Placement AUTO = new Placement(0, null, Map.of(), false, 0);

    /** Far above the size at which a GPU overtakes the CPU. */
    private static final int PLAINLY_LARGE_NEURONS = 50_000;

    /** Paths that small networks on one card would never take, so that tests can reach them. */
    public enum ForcedPath {
        /** Use every allowed thread, however little there is to do. */
        ALL_THREADS,
        /** Queue the arrivals of a small CPU partition, as those of a big one are. */
        QUEUES,
        /** Run the user's types by the interpreter on the CPU, as the measure of what compiled code must give. */
        INTERPRETER,
        /** Give each GPU partition a context of its own, as separate cards have. */
        SEPARATE_CONTEXTS,
        /** Exchange spikes between GPUs through the host, as cards without peer access do. */
        HOST_TRANSPORT,
        /** Give each GPU block a queue that is always overflowing. */
        TINY_QUEUE,
        /** Spread even a tiny GPU partition over several blocks. */
        MANY_BLOCKS,
        /** Give a small GPU partition the slots of a huge one. */
        SLOTS,
        /** Sum arrivals in a GPU's shared memory wherever the synapses allow it, however short their rows are. */
        RINGS,
        /** Make those rings as short as they can be, and leave the neurons' state in device memory. */
        SHORT_RINGS,
        /** Use only 20 multiprocessors with 48 kB of shared memory each, as a laptop's card has. */
        SMALL_CARD
    }

    public Placement(
            int gpus, @Nullable Device device, Map<String, Device> places, boolean strictDevices, int threads) {
        this(gpus, device, Map.copyOf(places), strictDevices, threads, Set.of());
    }

    public Placement withGpus(int count) {
        return new Placement(count, device, places, strictDevices, threads, forcedPaths);
    }

    public Placement withDevice(@Nullable Device everyGroup) {
        return new Placement(gpus, everyGroup, places, strictDevices, threads, forcedPaths);
    }

    public Placement withPlace(String group, Device target) {
        Map<String, Device> more = new HashMap<>(places);
        more.put(group, target);
        return new Placement(gpus, device, Map.copyOf(more), strictDevices, threads, forcedPaths);
    }

    public Placement withStrictDevices(boolean strict) {
        return new Placement(gpus, device, places, strict, threads, forcedPaths);
    }

    public Placement withThreads(int most) {
        return new Placement(gpus, device, places, strictDevices, most, forcedPaths);
    }

    public Placement withForcedPaths(Set<ForcedPath> taken) {
        return new Placement(gpus, device, places, strictDevices, threads, Set.copyOf(taken));
    }

    /** Returns the GPUs that some of these groups are pinned to. */
    public List<Device> pinnedGpus(List<Group> groups) {
        return groups.stream()
                .flatMap(group -> pinned(group).stream())
                .filter(Device::gpu)
                .distinct()
                .toList();
    }

    /** Returns whether a run will ask for a GPU, as far as that shows before the groups are verified. */
    public boolean plainlyWantsGpu(List<Group> groups) {
        if (groups.stream().anyMatch(group -> pinned(group).isPresent())) {
            return !pinnedGpus(groups).isEmpty();
        }
        return gpus > 0 || groups.stream().mapToLong(Group::neurons).sum() >= PLAINLY_LARGE_NEURONS;
    }

    /** Returns the device that a group is pinned to, here or in the file. */
    Optional<Device> pinned(Group group) {
        Device chosen = places.getOrDefault(group.name(), device);
        return chosen != null ? Optional.of(chosen) : Device.parse(group.device());
    }
}
