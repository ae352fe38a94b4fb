package org.spikewright.internal.backend.cuda;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.compile.CompiledGroup;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.dynamics.Channels;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.model.TimeGrid;
import org.spikewright.internal.partition.Footprint;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.runtime.GroupState;

/**
 * How a partition is laid out for {@code rings.cuh}, where each block sums the arrivals of a slice of one group in its
 * shared memory.
 *
 * @param groups by their index
 * @param exchangeSteps the steps between two exchanges of spikes
 */
record RingLayout(Map<Integer, Sliced> groups, int exchangeSteps, int threads) {
    /** As {@code slice.cuh} and {@code Slice} in {@code tables.cuh} have room for. */
    private static final int MOST_INLETS = 64;

    private static final int MOST_TILES = 256;
    private static final int MOST_CHANNELS =
            KernelTables.member("Slice", "rings").count();

    /** From so many threads on, {@code courier.cuh} shares the runs out in the whole block. */
    private static final int LONG_LANE_BITS = 3;

    /** A delay and a place in a slice each have 16 bits. */
    private static final int MOST_PLACES = 1 << 16;

    /** What the kernel declares of shared memory by itself, rounded up. */
    private static final int TABLE_BYTES = 14 * 1024;

    private static final int MOST_EXCHANGE_STEPS = 32;
    /** The mail has room for all neurons firing in all steps of an exchange, which this keeps small. */
    private static final int MOST_LETTERS = 14 * 1024;

    /** Every block looks every spike up, which pays from so many synapses of a neuron onto each slice. */
    private static final double LEAST_SYNAPSES_A_SLICE = 3;

    /** It also pays where a step is so short that a block has a thread for each of its spikes, at this rate. */
    private static final double SPIKES_PER_MS = 0.01;

    private static final int LEAST_STEPS_PER_MS = 4;

    /** Late pairing visits every plastic synapse, and each weight update has the spikes in flight delivered again. */
    private static final double MOST_PLASTIC_SHARE = 0.25;

    private static final int LEAST_UPDATE_STEPS = 100;

    /** Long delays make the rings in device memory large. They may take this, or as much as the synapses do. */
    private static final long FAR_WORDS = 16 << 20;

    /** Each launch fills and empties shared memory, so partitions that meet more often do better without. */
    static final int LEAST_EPOCH_STEPS = 16;

    /**
     * One group's slices.
     *
     * @param stride the neurons of each but the last, in whole tiles
     * @param slots by channel, the steps that its ring in shared memory holds
     * @param delaySteps by channel, the longest delay
     * @param farSlots the steps that the rings in device memory hold
     * @param stateWords the words of each neuron's state that are kept in shared memory: all or none
     * @param laneBits 2 to this power threads share a piece of a spike's synapses
     */
    record Sliced(
            CompiledGroup group,
            int stride,
            List<Integer> slots,
            List<Integer> delaySteps,
            int farSlots,
            int stateWords,
            int laneBits) {
        int count() {
            return (group.size() + stride - 1) / stride;
        }

        Packing packing(CompiledConnection inlet) {
            return group.typed().isPresent() ? Packing.WORDS : Packing.tightest(stride, inlet.span());
        }

        int stateBytes() {
            return Integer.BYTES * stride * stateWords;
        }

        /** Returns a channel's {@code Ring} of {@code tables.cuh}. */
        Struct ring(int channel) {
            int slotBytes = Long.BYTES * stride;
            return new Struct("Ring")
                    .set(
                            "offset",
                            stateBytes()
                                    + slotBytes
                                            * slots.subList(0, channel).stream()
                                                    .mapToInt(Integer::intValue)
                                                    .sum())
                    .set("mask", slots.get(channel) - 1)
                    .set("slotBytes", slotBytes)
                    .set("overflows", overflows(channel));
        }

        boolean overflows(int channel) {
            return delaySteps.get(channel) >= slots.get(channel);
        }

        int sharedBytes() {
            return stateBytes()
                    + Long.BYTES
                            * stride
                            * slots.stream().mapToInt(Integer::intValue).sum();
        }

        /** Returns the words of one slice's rings in device memory. */
        long farWords() {
            return 2L * slots.size() * farSlots * stride;
        }
    }

    /** Returns the layout, unless the partition cannot have rings or is quicker without. */
    static Optional<RingLayout> of(
            CompiledNetwork network,
            List<CompiledGroup> all,
            List<CompiledConnection> connections,
            Card card,
            Set<Placement.ForcedPath> forced,
            boolean meetsOften) {
        List<CompiledGroup> groups =
                all.stream().filter(group -> !group.isSource()).toList();
        if (groups.isEmpty()
                || groups.size() > card.blocks()
                || !connections.stream().allMatch(RingLayout::isFixed)
                || groups.stream().anyMatch(group -> !network.neighbours(group).isEmpty())) {
            return Optional.empty();
        }
        Set<Integer> own = all.stream().map(CompiledGroup::index).collect(Collectors.toSet());
        int stride = stride(groups, card.blocks());
        int shortest = connections.stream()
                .filter(connection -> own.contains(connection.from().index()))
                .mapToInt(CompiledConnection::minDelaySteps)
                .min()
                .orElse(MOST_EXCHANGE_STEPS);
        int threads = forced.contains(Placement.ForcedPath.MANY_BLOCKS) ? 4 * 32 * (1 + card.blocks() / 32) : 1024;
        // Shorter exchanges need shorter rings.
        for (int steps = Math.min(Math.min(shortest + 1, MOST_EXCHANGE_STEPS), MOST_LETTERS / stride);
                steps > 0;
                steps = Integer.highestOneBit(steps - 1)) {
            Map<Integer, Sliced> sliced = new TreeMap<>();
            for (CompiledGroup group : groups) {
                slice(
                                group,
                                network.receptors(connections),
                                onto(group, connections),
                                stride,
                                steps,
                                card.sharedBytes() - TABLE_BYTES,
                                forced.contains(Placement.ForcedPath.SHORT_RINGS))
                        .ifPresent(made -> sliced.put(group.index(), made));
            }
            if (sliced.size() == groups.size()) {
                RingLayout layout = new RingLayout(sliced, steps, threads);
                return forced.contains(Placement.ForcedPath.RINGS) || (!meetsOften && layout.pays(connections, network))
                        ? Optional.of(layout)
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    static boolean meetsOften(Plan plan) {
        return !plan.routes().isEmpty() && plan.epochSteps() < LEAST_EPOCH_STEPS;
    }

    /** Returns whether a spike's arrivals are known when it leaves. STDP changes weights only between launches. */
    private static boolean isFixed(CompiledConnection connection) {
        return connection.typed().isEmpty()
                && connection.spec().stp() == null
                && !connection.releasesDopamine()
                && connection.minDelaySteps() + connection.span() < MOST_PLACES;
    }

    static List<CompiledConnection> onto(CompiledGroup group, List<CompiledConnection> connections) {
        return connections.stream()
                .filter(connection -> connection.to().index() == group.index())
                .toList();
    }

    /** Returns the fewest neurons a slice with which there is a block for each. */
    private static int stride(List<CompiledGroup> groups, int blocks) {
        for (long tiles = Math.max(
                        1, groups.stream().mapToLong(CompiledGroup::tiles).sum() / blocks);
                ;
                tiles++) {
            long each = tiles;
            if (32 * tiles > MOST_LETTERS
                    || groups.stream()
                                    .mapToLong(group -> (group.tiles() + each - 1) / each)
                                    .sum()
                            <= blocks) {
                return (int) Math.min(MOST_PLACES, 32 * tiles);
            }
        }
    }

    private static Optional<Sliced> slice(
            CompiledGroup group,
            Receptors receptors,
            List<CompiledConnection> inlets,
            int stride,
            int steps,
            int roomBytes,
            boolean shortest) {
        Channels channels = group.channels(receptors);
        Integer[] slots = Collections.nCopies(channels.count(), Footprint.ringSlots(steps))
                .toArray(Integer[]::new);
        Integer[] delays = Collections.nCopies(channels.count(), 0).toArray(Integer[]::new);
        double[] synapses = new double[channels.count()];
        for (CompiledConnection inlet : inlets) {
            Receptors.Route route = inlet.route(channels);
            for (int channel = route.channel();
                    channel <= route.channel() + (route.slowGain() == 0 ? 0 : 2);
                    channel += 2) {
                delays[channel] = Math.max(delays[channel], inlet.minDelaySteps() + inlet.span() - 1);
                synapses[channel] += (double) inlet.expectedSynapses();
            }
        }
        int slotBytes = Long.BYTES * stride;
        long left = roomBytes - (long) slotBytes * slots.length * Footprint.ringSlots(steps);
        if (left < 0
                || stride > 32 * MOST_TILES
                || slots.length > MOST_CHANNELS
                || inlets.stream()
                                .mapToInt(inlet -> inlet.route(channels).slowGain() == 0 ? 1 : 2)
                                .sum()
                        > MOST_INLETS) {
            return Optional.empty();
        }
        int stateWords = group.typed()
                .map(typed -> NeuronWriter.wordsBefore(typed, typed.stored().size()))
                .orElseGet(
                        () -> GroupState.stored(group).size() + receptors.kind().variables());
        stateWords = shortest || stateWords > Long.SIZE || (long) Integer.BYTES * stride * stateWords > left
                ? 0
                : stateWords;
        left -= (long) Integer.BYTES * stride * stateWords;
        // The room goes to the ring that holds the smallest share of its delays.
        while (!shortest) {
            long room = left;
            Optional<Integer> best = IntStream.range(0, slots.length)
                    .boxed()
                    .filter(channel -> slots[channel] <= delays[channel] && (long) slotBytes * slots[channel] <= room)
                    .max(Comparator.<Integer>comparingDouble(
                                    channel -> (double) Footprint.ringSlots(delays[channel] + 1) / slots[channel])
                            .thenComparingDouble(channel -> synapses[channel]));
            if (best.isEmpty()) {
                break;
            }
            left -= (long) slotBytes * slots[best.get()];
            slots[best.get()] *= 2;
        }
        int farSlots = Footprint.ringSlots(Math.max(
                steps, 1 + Stream.of(delays).mapToInt(Integer::intValue).max().orElse(0)));
        return Optional.of(new Sliced(
                group,
                stride,
                List.of(slots),
                List.of(delays),
                farSlots,
                stateWords,
                laneBits(inlets, (group.size() + stride - 1) / stride)));
    }

    /** A piece is a little longer than the run that a typical synapse is in. */
    private static int laneBits(List<CompiledConnection> inlets, int slices) {
        double synapses = inlets.stream()
                .mapToDouble(CompiledConnection::expectedSynapses)
                .sum();
        double typical = inlets.stream()
                        .mapToDouble(inlet -> Math.pow((double) inlet.expectedSynapses(), 2)
                                / inlet.from().size()
                                / slices)
                        .sum()
                / (synapses + 1);
        return Integer.numberOfTrailingZeros(
                Footprint.ringSlots((int) Math.min(1 << LONG_LANE_BITS, Math.ceil(typical / 3.5))));
    }

    private boolean pays(List<CompiledConnection> connections, CompiledNetwork network) {
        TimeGrid grid = network.grid();
        double synapses = connections.stream()
                .mapToDouble(CompiledConnection::expectedSynapses)
                .sum();
        double lookUps = connections.stream().mapToDouble(this::starts).sum();
        boolean longRows = synapses > 0 && synapses >= LEAST_SYNAPSES_A_SLICE * lookUps;
        // Much of their gain is that the state stays in shared memory.
        boolean fewSpikes = groups.values().stream().allMatch(sliced -> sliced.stateWords() > 0)
                && grid.stepsPerMs() >= LEAST_STEPS_PER_MS
                && lookUps / blocks() * SPIKES_PER_MS * grid.dtMs() <= threads;
        double plastic = connections.stream()
                .filter(CompiledConnection::isPlastic)
                .mapToDouble(CompiledConnection::expectedSynapses)
                .sum();
        boolean mostlyFixed = plastic == 0
                || (plastic <= MOST_PLASTIC_SHARE * synapses
                        && grid.intervalSteps(network.resolved().weightUpdate().intervalMs()) >= LEAST_UPDATE_STEPS);
        return mostlyFixed && (longRows || fewSpikes) && farWords() <= Math.max(synapses, FAR_WORDS);
    }

    Sliced of(CompiledGroup group) {
        return Objects.requireNonNull(groups.get(group.index()));
    }

    /** Returns the entries of a connection's table of starts. */
    long starts(CompiledConnection connection) {
        return (long) connection.from().size() * of(connection.to()).count();
    }

    int blocks() {
        return groups.values().stream().mapToInt(Sliced::count).sum();
    }

    int sharedBytes() {
        return groups.values().stream().mapToInt(Sliced::sharedBytes).max().orElse(0);
    }

    long farWords() {
        return groups.values().stream()
                .mapToLong(sliced -> sliced.count() * sliced.farWords())
                .sum();
    }

    /** Returns the threads that read one sender's letters. */
    int lanes() {
        return Math.min(32, readers() / blocks());
    }

    /** Where spikes are few, half of the threads read the mail while the others draw the background. */
    int readers() {
        return groups.values().stream().anyMatch(sliced -> sliced.laneBits() == LONG_LANE_BITS)
                ? Math.min(threads, 4 * blocks())
                : threads;
    }

    /** Returns the most letters that one lane may have to read. */
    int rounds() {
        return groups.values().iterator().next().stride() * exchangeSteps / lanes() + 2;
    }

    /** Returns the device memory that the rings take, less what they save on the synapses and their tables. */
    long extraBytes(List<CompiledConnection> connections, int batchSteps) {
        return Integer.BYTES
                * (farWords()
                        + mailWords()
                        + connections.stream()
                                .mapToLong(connection -> starts(connection)
                                        - wordsSavedByPacking(connection)
                                        + (connection.isPlastic()
                                                ? 2 * connection.expectedSynapses()
                                                        + (connection.from().tiles()
                                                                        + connection
                                                                                .to()
                                                                                .tiles())
                                                                * (batchSteps + 64L)
                                                : -connection.segments()))
                                .sum());
    }

    private long wordsSavedByPacking(CompiledConnection connection) {
        long synapses = connection.expectedSynapses();
        return synapses - of(connection.to()).packing(connection).words(synapses);
    }

    long mailWords() {
        return 4L * rounds() * readers();
    }
}
