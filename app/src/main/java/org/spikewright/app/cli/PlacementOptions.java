package org.spikewright.app.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spikewright.NetworkException;
import org.spikewright.internal.backend.Backends;
import org.spikewright.internal.backend.Opening;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.verify.Verifier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** A picocli mixin: the options that say where groups run, and the way from a file to its plan. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public class PlacementOptions {
    private static final int MOST_GPUS = 1024;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--gpus", paramLabel = "N", description = "Spread the auto groups over N GPUs.")
    private @Nullable Integer gpus;

    @Option(names = "--device", paramLabel = "DEV", description = "Put every group on DEV: cpu, gpu, cpu:N or gpu:N.")
    private @Nullable Device device;

    @Option(
            names = "--place",
            paramLabel = "GROUP=DEV",
            description = "Put one group on DEV. Repeatable; wins over --device.")
    private List<String> places = List.of();

    private @Nullable Opening opening;

    static Device device(String text) {
        return Device.parse(text)
                .orElseThrow(() -> new TypeConversionException(
                        Words.quote(text) + " is not a device. Write cpu, gpu, cpu:N or gpu:N."));
    }

    public Placement placement() {
        Placement placement = Placement.AUTO.withDevice(device);
        if (gpus != null) {

            placement = placement.withGpus(inRange("--gpus", gpus, 1, MOST_GPUS));
        }
        for (String place : places) {
            // A group's name may hold an equals sign, and a device's cannot.
            int split = place.lastIndexOf('=');
            Device target = Device.parse(place.substring(split + 1))
                    .filter(parsed -> split > 0)
                    .orElseThrow(() ->
                            misuse("--place takes GROUP=DEV, such as exc=gpu:0, not " + Words.quote(place) + "."));
            placement = placement.withPlace(place.substring(0, split), target);
        }
        return placement;
    }

    /** Returns a file's network with what the options change in it. */
    public Network apply(Network network) {
        return network;
    }

    /** Reads the file to be planned. Where the options put all of it on one card, that is opened meanwhile. */
    Input read(Path file) {
        Device all = placement().device();
        opening = null;
        if (all != null && all.gpu() && places.isEmpty()) {
            opening = new Opening(List.of(all));
        }
        return whileOpening(() -> Input.read(file));
    }

    /** Verifies and places a file's network, and prints its warnings and notices. CUDA is started only if it may be used. */
    public Plan plan(Input input) {
        List<Group> groups = input.network().groups();
        if (opening == null && placement().plainlyWantsGpu(groups)) {
            opening = new Opening(placement().pinnedGpus(groups));
        }
        Plan plan = whileOpening(() -> verifyAndPlace(input));
        awaitOpening();
        return plan;
    }

    private <T> T whileOpening(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            awaitOpening();
            throw e;
        }
    }

    private void awaitOpening() {
        if (opening != null) {
            opening.await();
        }
    }

    private Plan verifyAndPlace(Input input) {
        Placement placement = placement();
        Network network = apply(input.network());
        List<String> groups = network.groups().stream().map(Group::name).toList();
        for (String group : placement.places().keySet()) {
            if (!groups.contains(group)) {
                throw new Failure(
                        Failure.BAD_INPUT,
                        "--place: " + input.file() + " has no group " + Words.quote(group) + ". "
                                + Words.suggest(group, groups));
            }
        }
        PrintWriter err = spec.commandLine().getErr();
        try {
            CompiledNetwork compiled = Verifier.compile(network, input.folder());
            if (!compiled.warnings().isEmpty()) {
                err.println(input.describe(compiled.warnings()));
            }

            Plan plan = Backends.planRun(compiled, placement, opening == null ? Backends::detect : opening::hardware);
            plan.notices().forEach(err::println);
            return plan;
        } catch (NetworkException e) {
            throw input.refusal(e.problems());
        }
    }

    final int inRange(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw misuse(option + " must be from " + min + " to " + max + ", not " + value + ".");
        }
        return value;
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
