package org.spikewright.internal.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spikewright.NetworkException;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.device.Host;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.model.Device;

/** Gives every group a device, and builds the partitions that follow from that. */
final class Planner {
    /** The share of free memory that automatic placement counts on. */
    private static final double USABLE = 0.9;

    /** The partitions of one assignment, and what they send each other. */
    record Layout(List<Partition> partitions, List<Route> routes, int epochSteps, Batching batching) {
        boolean fits() {
            Map<Host, Long> needed =
                    partitions.stream().collect(Collectors.toMap(Partition::host, Partition::bytes, Long::sum));
            return needed.entrySet().stream()
                    .allMatch(need -> need.getValue() <= USABLE * need.getKey().freeBytes());
        }
    }

    final Cost cost;
    final CompiledNetwork network;
    private final Placement placement;
    private final Hardware hardware;
    private final Function<Device, Estimator> estimators;

    Planner(CompiledNetwork network, Placement placement, Hardware hardware, Function<Device, Estimator> estimators) {
        this.network = network;
        this.placement = placement;
        this.hardware = hardware;
        this.estimators = estimators;
        cost = new Cost(network);
    }

    Layout choose() {
        @Nullable Device[] pinned = pinnedByCell();
        if (placement.gpus() > 0) {
            // No more devices than groups can be filled.
            int count = Math.max(1, Math.min(placement.gpus(), pinned.length));
            double[] equal = DoubleStream.generate(() -> 1).limit(count).toArray();
            return layOut(new Balancer(network, pinned).spread(firstGpus(count), equal, cost::workUs, false));
        }
        if (Arrays.stream(pinned).anyMatch(Objects::nonNull)) {
            return layOut(new Balancer(network, pinned).joinPinned());
        }
        List<Layout> single = singleDevices();
        return single.stream()
                .filter(Layout::fits)
                .findFirst()
                .or(() -> spreadByMemory(pinned))
                .orElse(single.get(0));
    }

    /** Returns so many GPUs: those that can be used, and only then others. */
    private List<Device> firstGpus(int count) {
        return Stream.concat(
                        hardware.gpus().stream().map(Host::device),
                        IntStream.range(0, count).mapToObj(Device::gpu))
                .distinct()
                .limit(count)
                .sorted()
                .toList();
    }

    /** Returns the whole network on the CPU and on the emptiest GPU, the faster first. */
    List<Layout> singleDevices() {
        List<Device> devices = new ArrayList<>(List.of(Device.CPU));
        // Opening a card takes some of its memory, so one that is not yet measured must not win by that alone.
        hardware.gpus().stream()
                .max(Comparator.comparingLong(gpu -> (gpu.freeBytes() >> 30) - (gpu.measured() ? 0 : 1)))
                .ifPresent(gpu -> devices.add(gpu.device()));
        return devices.stream()
                .map(device -> layOut(
                        Collections.nCopies(network.groups().size(), device).toArray(new Device[0])))
                .sorted(Comparator.comparingDouble(this::stepUs))
                .toList();
    }

    private Estimator estimator(Host host) {
        return estimators.apply(host.device());
    }

    /** Returns the time of a step for partitions that meet once an epoch. Those that share a host take turns. */
    double stepUs(Layout layout) {
        Map<Host, Double> byHost = new HashMap<>();
        double meetingUs = 0;
        for (Partition partition : layout.partitions()) {
            Estimator estimator = estimator(partition.host());
            double us = estimator.stepUs(cost.workUs(partition.groups()), partition.threads());
            byHost.merge(partition.host(), us, Double::sum);
            meetingUs += estimator.meetingUs();
        }
        return byHost.values().stream().mapToDouble(us -> us).max().orElse(0)
                + (layout.epochSteps() == 0 ? 0 : meetingUs / layout.epochSteps());
    }

    /** Tries two GPUs, then three, and at last the CPU as well. */
    private Optional<Layout> spreadByMemory(@Nullable Device[] pinned) {
        List<Device> all =
                new ArrayList<>(hardware.gpus().stream().map(Host::device).toList());
        all.add(Device.CPU);
        Estimator first = estimator(hardware.hostOf(all.get(0)));
        Map<Integer, List<CompiledConnection>> onto = network.connections().stream()
                .collect(Collectors.groupingBy(connection -> connection.to().index()));
        Footprint footprint = first.footprint(network, placement, Batching.of(network, List.of(first)));
        ToDoubleFunction<CompiledGroup> bytes =
                group -> footprint.bytes(1, List.of(group), onto.getOrDefault(group.index(), List.of()), List.of());
        for (int count = 2; count <= all.size(); count++) {
            List<Device> targets = all.subList(0, count);
            double[] capacities = targets.stream()
                    .mapToDouble(device -> hardware.hostOf(device).freeBytes())
                    .toArray();
            for (boolean evenFirst : new boolean[] {false, true}) {
                Layout layout = layOut(new Balancer(network, pinned).spread(targets, capacities, bytes, evenFirst));
                if (layout.fits()) {
                    return Optional.of(layout);
                }
            }
        }
        return Optional.empty();
    }

    @Nullable
    Device[] pinnedByCell() {
        placement.places().keySet().forEach(network::group);
        @Nullable Device[] pinned = new Device[network.groups().size()];
        for (CompiledGroup group : network.groups()) {
            placement.pinned(group.spec()).ifPresent(device -> {
                Device other = pinned[group.cell()];
                if (other != null && !other.equals(device)) {
                    throw new NetworkException(List.of(Place.of("groups", group.index(), "device")
                            .error("Group \"" + group.name() + "\" is placed on " + device
                                    + (group.builtIn().isPresent()
                                            ? ", but is coupled to a group on " + other
                                                    + ". Put the compartments of a cell on one device."
                                            : ", but synapses that read a changing _pre variable join it to a group on "
                                                    + other + ". Put them on one device."))));
                }
                pinned[group.cell()] = device;
            });
        }
        return pinned;
    }

    private Layout layOut(@Nullable Device[] byCell) {
        List<Device> devices = network.groups().stream()
                .map(group -> Objects.requireNonNull(byCell[group.cell()]))
                .distinct()
                .sorted()
                .toList();
        int[] home = network.groups().stream()
                .mapToInt(group -> devices.indexOf(byCell[group.cell()]))
                .toArray();
        List<CompiledGroup> byId = network.groups().stream()
                .sorted(Comparator.comparingLong(CompiledGroup::firstId))
                .toList();
        List<List<CompiledGroup>> members = IntStream.range(0, devices.size())
                .mapToObj(index -> byId.stream()
                        .filter(group -> home[group.index()] == index)
                        .toList())
                .toList();
        List<Tiling> tilings = members.stream().map(Tiling::of).toList();
        List<Host> hosts = devices.stream().map(hardware::hostOf).toList();
        Batching batching =
                Batching.of(network, hosts.stream().map(this::estimator).toList());
        Map<Estimator, Footprint> footprints = new HashMap<>();
        double cpuWorkUs = IntStream.range(0, devices.size())
                .filter(index -> !hosts.get(index).isGpu())
                .mapToDouble(index -> cost.workUs(members.get(index)))
                .sum();
        List<Partition> partitions = new ArrayList<>();
        List<Route> routes = new ArrayList<>();
        for (Device device : devices) {
            int index = partitions.size();
            List<CompiledConnection> onto = network.connections().stream()
                    .filter(connection -> home[connection.to().index()] == index)
                    .toList();
            Map<Boolean, List<CompiledConnection>> local = onto.stream()
                    .collect(Collectors.partitioningBy(
                            connection -> home[connection.from().index()] == index));
            List<CompiledConnection> external = List.copyOf(local.getOrDefault(false, List.of()));
            List<CompiledGroup> heard = external.stream()
                    .map(CompiledConnection::from)
                    .distinct()
                    .sorted(Comparator.comparingLong(CompiledGroup::firstId))
                    .toList();
            List<Route> incoming = heard.stream()
                    .collect(Collectors.groupingBy(group -> home[group.index()], TreeMap::new, Collectors.toList()))
                    .entrySet()
                    .stream()
                    .map(sent ->
                            Route.of(sent.getKey(), index, List.copyOf(sent.getValue()), tilings.get(sent.getKey())))
                    .toList();
            Host host = hosts.get(index);
            Estimator estimator = estimator(host);
            int threads = host.isGpu() ? 1 : threads(estimator, cost.workUs(members.get(index)), cpuWorkUs);
            Footprint footprint =
                    footprints.computeIfAbsent(estimator, each -> each.footprint(network, placement, batching));
            long bytes = footprint.bytes(threads, members.get(index), onto, incoming);
            long sharers = hosts.stream()
                    .filter(other -> other.device().equals(host.device()))
                    .count();
            long slotBytes = footprint.slotBytes(onto, bytes, host.freeBytes() / sharers);
            partitions.add(new Partition(
                    index,
                    device,
                    host,
                    members.get(index),
                    heard,
                    List.copyOf(local.getOrDefault(true, List.of())),
                    external,
                    threads,
                    slotBytes > 0,
                    bytes + slotBytes));
            routes.addAll(incoming);
        }
        int epochSteps = partitions.stream()
                .flatMap(partition -> partition.externalConnections().stream())
                .mapToInt(connection -> connection.minDelaySteps() + 1)
                .min()
                .orElse(0);
        return new Layout(List.copyOf(partitions), List.copyOf(routes), epochSteps, batching);
    }

    int threadsAtHand() {
        if (placement.threads() > 0) {
            return placement.threads();
        }
        // All threads wait for the slowest, which on a full machine is whichever shares its core with the compiler, the
        // collector, the window or another program. Beyond a few cores that loses more than the last ones bring.
        return Math.max(Math.min(hardware.cores(), 4), hardware.cores() * 3 / 4);
    }

    /** The CPU partitions share the threads by their work. */
    private int threads(Estimator estimator, double workUs, double allWorkUs) {
        if (placement.forcedPaths().contains(Placement.ForcedPath.ALL_THREADS)) {
            return threadsAtHand();
        }
        // Threads that spin for each other must each have a core.
        return estimator.threads(
                workUs, (int) (Math.min(threadsAtHand(), hardware.cores()) * workUs / allWorkUs + 1e-9));
    }
}
