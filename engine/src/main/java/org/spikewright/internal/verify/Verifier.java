package org.spikewright.internal.verify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.spikewright.NetworkException;
import org.spikewright.Problem;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.compile.Quantities;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.file.Loaded;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.schema.Walker;
import org.spikewright.internal.stability.Forecast;

/** Checks a network: first each key against its declaration, then the rules between keys, the files it names, and its equations. */
public final class Verifier {
    private Verifier() {}

    /** Verifies and compiles a network whose files lie in a folder, or throws a {@link NetworkException}. */
    public static CompiledNetwork compile(Network network, Path folder) {
        return check(network, folder).compiled();
    }

    /** Returns every problem. Files are looked for from {@code folder}, and read again only when they have changed. */
    public static Verdict check(Network network, Path folder) {
        Report report = new Report(network);
        Network resolved = resolve(report, folder);
        CompiledNetwork compiled = null;
        if (!report.hasErrors()) {
            try {
                compiled = new CompiledNetwork(network, resolved, folder);
                report.problems().addAll(InputBound.check(compiled));
                new ModelAdvice(report, resolved).check();
                new SynapseAdvice(report, compiled).check();
                new TimingAdvice(report, resolved).check();
                report.problems().addAll(Forecast.of(compiled));
            } catch (NetworkException e) {
                report.problems().addAll(e.problems());
            }
        }
        new ClockRules(report).rounding(resolved);
        new Advice(report).check();
        return new Verdict(report.problems(), resolved, Optional.ofNullable(compiled));
    }

    /** Checks the keys and the rules between them, and nothing that needs the whole network to be compiled. */
    public static Verdict checkRules(Network network, Path folder) {
        Report report = new Report(network);
        Network resolved = resolve(report, folder);
        return new Verdict(report.problems(), resolved);
    }

    private static Network resolve(Report report, Path folder) {
        List<Walker.Slot> slots = new KeyRules(report).check();
        new ClockRules(report).step();
        new GroupRules(report).check();
        new ConnectionRules(report).check();
        new ProtocolRules(report).check();
        // Each walk through a network of many items takes a while, and most have nothing for these two.
        Network withFiles =
                slots.stream().anyMatch(Resolver::concerns) ? new Resolver(report, folder).resolve() : report.network;
        Quantities quantities = new Quantities(withFiles);
        new TypeRules(report, withFiles, quantities.types()).check();
        new NameRules(report, quantities.types()).check();
        Network resolved = slots.stream().anyMatch(ExpressionRules::concerns)
                ? new ExpressionRules(report, quantities).resolve(withFiles)
                : withFiles;
        if (!report.hasErrors()) {
            new TypeAdvice(report, resolved, quantities).check();
        }
        return resolved;
    }

    /** Returns the problems of a file's reading and of its network together, with their lines. */
    public static List<Problem> check(Loaded loaded, Path folder) {
        Verdict verdict = check(loaded.network(), folder);
        if (loaded.problems().isEmpty()) {
            return loaded.locate(verdict.problems());
        }
        // What stands at a misread place is the reader's guess, and no fault of the user's.
        Set<Place> guessed = new HashSet<>();
        for (Problem problem : loaded.problems()) {
            Place place = Place.parse(problem.pointer());
            guessed.add(problem.pointer().endsWith("/type") ? place.parent() : place);
        }
        List<Problem> problems = new ArrayList<>(loaded.problems());
        for (Problem problem : verdict.errors()) {
            Place place = Place.parse(problem.pointer());
            while (!place.steps().isEmpty() && !guessed.contains(place)) {
                place = place.parent();
            }
            if (place.steps().isEmpty()) {
                problems.add(problem);
            }
        }
        return loaded.locate(problems);
    }
}
