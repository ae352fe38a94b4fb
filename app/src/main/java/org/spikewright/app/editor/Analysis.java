package org.spikewright.app.editor;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.spikewright.NetworkException;
import org.spikewright.Problem;
import org.spikewright.app.ui.Latest;
import org.spikewright.app.ui.Threads;
import org.spikewright.internal.backend.Backends;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.verify.Verdict;
import org.spikewright.internal.verify.Verifier;

/** Verifies and plans the document after each edit, away from the window's thread. */
public final class Analysis {
    private record Findings(List<Problem> problems, Optional<Plan> plan) {}

    private final Document document;
    private final Latest latest;
    private final Latest probing;
    private final Supplier<Hardware> probe;
    private final ReadOnlyObjectWrapper<Optional<Hardware>> hardware = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Plan>> plan = new ReadOnlyObjectWrapper<>(Optional.empty());

    /** Takes a probe that may be slow, and threads for it apart from those that follow edits. */
    public Analysis(Document document, Threads threads, Supplier<Hardware> probe, Threads probeThreads) {
        this.document = document;
        this.probe = probe;
        latest = new Latest(threads);
        probing = new Latest(probeThreads);
        document.networkProperty().addListener((property, old, network) -> refresh());
        document.openedProperty().addListener((property, old, count) -> refresh());
    }

    /** The machine, once it has been probed. */
    public ReadOnlyObjectProperty<Optional<Hardware>> hardwareProperty() {
        return hardware.getReadOnlyProperty();
    }

    /** The plan of the network as it was last checked. There is none with errors, or before the probe. */
    public ReadOnlyObjectProperty<Optional<Plan>> planProperty() {
        return plan.getReadOnlyProperty();
    }

    /** Returns the device that the plan gives each group. */
    public static Map<String, Device> devices(Plan plan) {
        Map<String, Device> devices = new HashMap<>();
        plan.partitions()
                .forEach(partition ->
                        partition.groups().forEach(group -> devices.put(group.name(), partition.device())));
        return devices;
    }

    /** Looks at the machine again. */
    public void probe() {
        probing.submit(probe, found -> {
            hardware.set(Optional.of(found));
            refresh();
        });
    }

    /** Checks again, as is needed when a file that the network names may have changed. */
    public void refresh() {
        Network network = document.network();
        Path folder = document.folder();
        Optional<Hardware> machine = hardware.get();
        latest.submit(() -> examine(network, folder, machine), findings -> {
            if (!findings.problems().equals(document.problems())) {
                document.setProblems(findings.problems());
            }
            plan.set(findings.plan());
        });
    }

    private static Findings examine(Network network, Path folder, Optional<Hardware> machine) {
        Verdict own = Verifier.check(network, folder);
        Verdict verdict = new Verdict(
                Stream.concat(own.problems().stream(), NumberPaths.astray(network).stream())
                        .toList(),
                own.resolved(),
                own.checked());
        if (!verdict.errors().isEmpty()) {
            return new Findings(verdict.problems(), Optional.empty());
        }
        try {
            return new Findings(
                    verdict.problems(), machine.map(found -> Backends.plan(verdict.compiled(), Placement.AUTO, found)));
        } catch (NetworkException e) {
            return new Findings(
                    Stream.concat(e.problems().stream(), verdict.problems().stream())
                            .toList(),
                    Optional.empty());
        }
    }
}
