package org.spikewright.internal.compile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spikewright.NetworkException;
import org.spikewright.Problem;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.dynamics.NeuronModel;
import org.spikewright.internal.dynamics.Receptors;
import org.spikewright.internal.dynamics.Substeps;
import org.spikewright.internal.dynamics.Waveform;
import org.spikewright.internal.equations.Owner;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Coupling;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Monitor;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.Stimulus;
import org.spikewright.internal.model.TimeGrid;
import org.spikewright.internal.model.View;
import org.spikewright.internal.random.Philox;
import org.spikewright.internal.schema.Edit;

/** A verified network with its global ids and delays: the first stage of set-up. It holds no synapses yet. */
public final class CompiledNetwork {
    private final Network network;
    private final Network resolved;
    private final Path folder;
    private final int trial;
    private final TimeGrid grid;
    private final boolean keepsCurrentsApart;
    private final List<Problem> warnings;
    private final List<CompiledGroup> groups = new ArrayList<>();
    private final List<CompiledConnection> connections = new ArrayList<>();
    private final Map<String, CompiledGroup> groupsByName = new HashMap<>();
    private final Map<String, CompiledConnection> connectionsByName = new HashMap<>();
    private final Map<String, List<Stimulus>> stimuli;
    private final Map<String, GroupValues> values = new HashMap<>();
    private final BitSet learners = new BitSet();
    private final BitSet rewarded = new BitSet();

    /**
     * Takes a network that Verify has passed, as given and with the files that it names read in.
     *
     * @throws NetworkException where an expression or a draw comes out as a number that its key cannot hold
     */
    public CompiledNetwork(Network network, Network resolved, Path folder) {
        this(network, resolved, folder, List.of(), 0);
    }

    private CompiledNetwork(Network network, Network resolved, Path folder, List<Problem> warnings, int trial) {
        this.trial = trial;
        this.network = network;
        this.resolved = resolved;
        this.folder = folder;
        this.warnings = List.copyOf(warnings);
        keepsCurrentsApart = !resolved.timeGrid().carlsim() || asksForCurrentParts(resolved);
        this.stimuli = resolved.stimuli().stream().collect(Collectors.groupingBy(Stimulus::group));
        this.grid = resolved.timeGrid();
        Types types = new Types(resolved);
        TableValues tables = new TableValues(resolved.tables());
        resolved.groups()
                .forEach(spec -> values.put(spec.name(), new GroupValues(spec, resolved, types, tables, trial)));
        List<String> names = resolved.connectionNames();
        List<Wired> wired = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Connection spec = resolved.connections().get(i);
            long key = Philox.key(
                    resolved.seed(), Philox.CONNECTION_KEY, Objects.requireNonNullElse(spec.seedKey(), names.get(i)));
            wired.add(Wired.of(i, new SynapseValues(spec, key, values(spec.from()), values(spec.to()))));
        }
        compileGroups(
                wired.stream().mapToInt(each -> each.extent().maxDelaySteps()).toArray());
        for (int i = 0; i < names.size(); i++) {
            Connection spec = resolved.connections().get(i);
            Wired each = wired.get(i);
            connections.add(new CompiledConnection(
                    i,
                    names.get(i),
                    spec,
                    group(spec.from()),
                    group(spec.to()),
                    each.values(),
                    each.blueprint(),
                    each.extent(),
                    typed(spec, wired)));
            connectionsByName.put(names.get(i), connections.get(i));
        }
        connections.stream()
                .filter(CompiledConnection::isPlastic)
                .forEach(made -> learners.set(made.to().index()));
        connections.stream()
                .filter(CompiledConnection::releasesDopamine)
                .forEach(made -> rewarded.set(made.to().index()));
    }

    private CompiledNetwork(CompiledNetwork other, List<Problem> warnings) {
        this.warnings = List.copyOf(warnings);
        network = other.network;
        resolved = other.resolved;
        folder = other.folder;
        trial = other.trial;
        grid = other.grid;
        keepsCurrentsApart = other.keepsCurrentsApart;
        stimuli = other.stimuli;
        groups.addAll(other.groups);
        connections.addAll(other.connections);
        groupsByName.putAll(other.groupsByName);
        connectionsByName.putAll(other.connectionsByName);
        values.putAll(other.values);
        learners.or(other.learners);
        rewarded.or(other.rewarded);
    }

    private void compileGroups(int[] maxDelaySteps) {
        Map<String, Double> incoming = new HashMap<>();
        Map<String, Double> outgoing = new HashMap<>();
        for (int i = 0; i < maxDelaySteps.length; i++) {
            incoming.merge(resolved.connections().get(i).to(), grid.delayMs(maxDelaySteps[i]), Math::max);
            outgoing.merge(resolved.connections().get(i).from(), grid.delayMs(maxDelaySteps[i]), Math::max);
        }
        Map<IdClass, Long> nextId = new EnumMap<>(IdClass.class);
        long given = 0;
        for (IdClass idClass : IdClass.values()) {
            nextId.put(idClass, given);
            given += resolved.groups().stream()
                    .filter(spec -> IdClass.of(spec) == idClass)
                    .mapToLong(Group::neurons)
                    .sum();
        }
        int[] cells = cells();
        for (Group spec : resolved.groups()) {
            IdClass idClass = IdClass.of(spec);
            CompiledGroup group = new CompiledGroup(
                    groups.size(),
                    spec,
                    spec.neurons(),
                    idClass,
                    nextId.merge(idClass, (long) spec.neurons(), Long::sum) - spec.neurons(),
                    incoming.getOrDefault(spec.name(), 0.0),
                    outgoing.getOrDefault(spec.name(), 0.0),
                    cells[groups.size()],
                    values(spec.name()));
            groups.add(group);
            groupsByName.put(spec.name(), group);
        }
    }

    private static boolean asksForCurrentParts(Network network) {
        Stream<List<String>> recorded = network.effectiveMonitors().stream()
                .map(monitor -> monitor instanceof Monitor.Variables variables ? variables.names() : List.of());
        Stream<List<String>> shown = network.views().stream()
                .flatMap(view -> view instanceof View.Variables variables
                        ? variables.sources().stream().map(View.Source::names)
                        : Stream.empty());
        return Stream.concat(recorded, shown).flatMap(List::stream).anyMatch(NeuronModel.CURRENT_PARTS::contains);
    }

    private Optional<TypedSynapses> typed(Connection spec, List<Wired> wired) {
        GroupValues target = values(spec.to());
        return target.types.of(spec).map(type -> {
            // Both onPre and onPost may add.
            double mostArrivals = 2
                    * IntStream.range(0, wired.size())
                            .filter(i -> resolved.connections().get(i).to().equals(spec.to())
                                    && resolved.connections().get(i).use() != null)
                            .mapToDouble(i -> wired.get(i).blueprint().inDegreeLimit())
                            .sum();
            return new TypedSynapses(
                    type, values(spec.from()).typed(), target.typed().orElseThrow(), mostArrivals);
        });
    }

    /** Returns whether a connection's type reads a number of its source neurons that changes between events. */
    private boolean readsItsSource(Connection spec) {
        GroupValues source = values(spec.from());
        return source.types
                .of(spec)
                .flatMap(type -> source.typed()
                        .map(typed -> SynapsePhases.read(
                                        Owner.PRE, SynapsePhases.of(type).all())
                                .stream()
                                .anyMatch(typed::changes)))
                .orElse(false);
    }

    private GroupValues values(String group) {
        return named(values, group, "group");
    }

    private int[] cells() {
        List<String> names = resolved.groups().stream().map(Group::name).toList();
        int[] cells = IntStream.range(0, names.size()).toArray();
        BiConsumer<String, String> join = (one, other) -> {
            int first = cells[names.indexOf(one)];
            int second = cells[names.indexOf(other)];
            Arrays.setAll(cells, i -> cells[i] == Math.max(first, second) ? Math.min(first, second) : cells[i]);
        };
        resolved.couplings().forEach(coupling -> join.accept(coupling.lower(), coupling.upper()));
        resolved.connections().stream()
                .filter(this::readsItsSource)
                .forEach(spec -> join.accept(spec.from(), spec.to()));
        return cells;
    }

    /** Returns the network as the user gave it. */
    public Network network() {
        return network;
    }

    /** Returns the network with every file that it refers to read in. */
    public Network resolved() {
        return resolved;
    }

    public TimeGrid grid() {
        return grid;
    }

    public Substeps substeps() {
        return Substeps.of(resolved.integration(), grid);
    }

    public Path folder() {
        return folder;
    }

    public List<Problem> warnings() {
        return warnings;
    }

    /** Returns the groups in file order. */
    public List<CompiledGroup> groups() {
        return Collections.unmodifiableList(groups);
    }

    /** Returns the connections in file order. */
    public List<CompiledConnection> connections() {
        return Collections.unmodifiableList(connections);
    }

    public CompiledGroup group(String name) {
        return named(groupsByName, name, "group");
    }

    public CompiledConnection connection(String name) {
        return named(connectionsByName, name, "connection");
    }

    private static <T> T named(Map<String, T> items, String name, String kind) {
        T item = items.get(name);
        if (item == null) {
            throw new NetworkException(
                    List.of(Place.TOP.error("The network has no " + kind + " named \"" + name + "\".")));
        }
        return item;
    }

    /** Returns a group's stimuli in file order, which is the order in which they are added up. */
    public List<Waveform> stimuli(CompiledGroup group) {
        List<Stimulus> own = stimuli.get(group.name());
        return own == null
                ? List.of()
                : own.stream()
                        .map(stimulus -> Waveform.of(stimulus, group.size(), grid))
                        .toList();
    }

    /** Returns whether plastic synapses end on a group. */
    public boolean learns(CompiledGroup group) {
        return learners.get(group.index());
    }

    /** Returns whether a dopaminergic group reaches a group. */
    public boolean getsDopamine(CompiledGroup group) {
        return rewarded.get(group.index());
    }

    /** Returns the couplings of a group in file order, each as the group sees it. */
    public List<Neighbour> neighbours(CompiledGroup group) {
        List<Neighbour> neighbours = new ArrayList<>();
        for (Coupling coupling : resolved.couplings()) {
            if (coupling.lower().equals(group.name())) {
                neighbours.add(new Neighbour(group(coupling.upper()), (float) coupling.toLower()));
            } else if (coupling.upper().equals(group.name())) {
                neighbours.add(new Neighbour(group(coupling.lower()), (float) coupling.toUpper()));
            }
        }
        return neighbours;
    }

    /** Returns the number of neurons, sources included. */
    public long neurons() {
        return groups.stream().mapToLong(CompiledGroup::size).sum();
    }

    public long neurons(IdClass idClass) {
        return groups.stream()
                .filter(group -> group.idClass() == idClass)
                .mapToLong(CompiledGroup::size)
                .sum();
    }

    /** Returns the longest delay, or 0 without connections. */
    public double maxDelayMs() {
        return connections.isEmpty() ? 0 : grid.delayMs(maxDelaySteps());
    }

    public int maxDelaySteps() {
        return connections.stream()
                .mapToInt(CompiledConnection::maxDelaySteps)
                .max()
                .orElse(0);
    }

    /** A coupled compartment, which adds {@code conductance * (its v - ours)} to our current. */
    public record Neighbour(CompiledGroup group, float conductance) {}

    /** Returns the receptors of a partition that holds these connections. */
    public Receptors receptors(List<CompiledConnection> held) {
        // On the finer clock a checkpoint holds summed arrivals, so every placement must sum them alike.
        List<CompiledConnection> counted = grid.carlsim() ? held : connections;
        return Receptors.of(
                resolved.synapses(),
                counted.stream().map(CompiledConnection::spec).toList(),
                grid,
                keepsCurrentsApart);
    }

    /** Returns whether built-in neurons can tell the excitatory part of their synaptic current from the inhibitory one. */
    public boolean knowsCurrentParts() {
        return receptors(List.of()).channels() > 1;
    }

    /** Returns it with the warnings that its check ended with. Nothing is compiled or drawn again. */
    public CompiledNetwork withWarnings(List<Problem> found) {
        return new CompiledNetwork(this, found);
    }

    /** Returns the same network with other monitors, which the caller knows to be sound. */
    public CompiledNetwork withMonitors(List<Monitor> monitors) {
        Network changed = Edit.set(resolved, Network::monitors).to(monitors);
        return new CompiledNetwork(changed, changed, folder, warnings, trial);
    }

    /** Returns the same wiring and parameters with the noise and the starting variables of a trial. Trial 0 is the plain run. */
    public CompiledNetwork inTrial(int number) {
        return number == trial ? this : new CompiledNetwork(network, resolved, folder, warnings, number);
    }
}
