package org.spikewright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.spikewright.app.Main;
import org.spikewright.internal.backend.Backends;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.file.NetworkFile;
import org.spikewright.internal.model.Device;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.runtime.SetupProgress;
import org.spikewright.internal.simulation.Simulator;
import org.spikewright.internal.verify.Verifier;

/** Workstations with several cards, played by a stand-in for the driver. Its file says what each letter means. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Timeout(120)
class SeveralCardsTest {
    @TempDir
    static Path folder;

    /** What the editor does in order to show the machine. */
    static final class Listing {
        public static void main(String[] arguments) {
            System.out.println(Backends.detect().cards());
        }
    }

    /** Sets up so many changed equations in turn. Kernels that do nothing can take no step. */
    static final class Editing {
        public static void main(String[] arguments) {
            Hardware hardware = Backends.detect();
            for (int edit = 1; edit <= Integer.parseInt(arguments[0]); edit++) {
                Network network = NetworkFile.parse("""
                        {"format": 2, "dtMs": 0.1,
                         "neuronTypes": [{"name": "t", "equations": ["dv/dt = (%d - v)/(10*ms) : 1"]}],
                         "groups": [{"name": "a", "size": 10, "model": {"type": "equations", "use": "t"}}],
                         "monitors": [{"type": "variables", "group": "a", "names": ["v"]}]}""".formatted(edit)).network();
                Plan plan = Backends.plan(
                        Verifier.compile(network, Path.of("")), Placement.AUTO.withDevice(Device.gpu(0)), hardware);
                try (Simulator simulator = Simulator.open(plan, SetupProgress.NONE)) {
                    simulator.recording().close();
                }
            }
            Backends.of(Device.gpu(0)).letGo(hardware.hostOf(Device.gpu(0)));
        }
    }

    private record Outcome(int status, String text) {
        /** Returns the calls to the driver that match a pattern. */
        List<String> calls(String pattern) {
            return text.lines()
                    .filter(line -> line.matches("cuda: (" + pattern + ") \\d+"))
                    .map(line -> line.substring("cuda: ".length()))
                    .toList();
        }
    }

    @BeforeAll
    static void buildTheDriver() throws Exception {
        for (String name : List.of("stand-in-cuda.c", "device-trial.snn")) {
            try (InputStream file = SeveralCardsTest.class.getResourceAsStream(name)) {
                Files.copy(file, folder.resolve(name));
            }
        }
        Files.writeString(folder.resolve("big.snn"), """
                {"format": 1, "groups": [{"name": "a", "size": 1000000, "model": {"type": "lif", "tauMs": 10}}]}""");
        Assumptions.assumeTrue(run("", "sh", "-c", "command -v gcc").status == 0, "The stand-in driver needs gcc.");
        Outcome built = run("", "gcc", "-shared", "-fPIC", "-o", "libcuda.so.1", "stand-in-cuda.c");
        assertThat(built.status).as(built.text).isZero();
    }

    private static Outcome run(String cards, String... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "CARDS", cards, "LD_LIBRARY_PATH", folder.toString(), "CLASSPATH", ProcessTest.classPath()));
        Process process = builder.start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), text);
    }

    private static Outcome java(String cards, Class<?> main, String arguments) throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String line = "-XX:TieredStopAtLevel=1 " + main.getName() + " " + arguments;
        return run(
                cards,
                Stream.concat(Stream.of(java.toString()), Stream.of(line.split(" ")))
                        .toArray(String[]::new));
    }

    private static Outcome spikewright(String cards, String arguments) throws Exception {
        return java(cards, Main.class, arguments);
    }

    @Test
    void listingOpensNoCard() throws Exception {
        assertThat(java("iii", Listing.class, "").text)
                .contains("GPU 2 (Card C)")
                .doesNotContain("cuda:");
    }

    @Test
    void devicesKeepsTheDriversNumbersAndGivesEachCardBack() throws Exception {
        Outcome listed = spikewright("iboxh", "devices");
        assertThat(listed.calls("open|close")).containsExactly("open 0", "close 0", "open 4", "close 4");
        assertThat(listed.text)
                .contains("gpu:1  Card B, busy", "gpu:3  unknown, out of order")
                .containsPattern("gpu:2  Card C, too old.*5.2.*6.0")
                .containsPattern("gpu:4  Card E, .*12.0 GB of 24.0 GB free");
    }

    @Test
    void aRunOpensOnlyItsOwnCard() throws Exception {
        assertThat(spikewright("iii", "run device-trial.snn --duration 5 --device gpu:1 --out one")
                        .calls("open"))
                .containsExactly("open 1");
    }

    @Test
    void aMistakeIsToldThoughItsCardWasAlreadyOpening() throws Exception {
        Files.writeString(folder.resolve("cut.snn"), "{\"format\": 1, ");
        Outcome unread = spikewright("ii", "run cut.snn --device gpu:1 --out cut");
        assertThat(unread.status).isEqualTo(Failure.BAD_INPUT);
        assertThat(unread.text).containsSubsequence("cuda: open 1", "cut.snn: ");
        Outcome misplaced = spikewright("ii", "plan big.snn --device gpu:1 --place b=cpu");
        assertThat(misplaced.status).isEqualTo(Failure.BAD_INPUT);
        assertThat(misplaced.text).containsSubsequence("cuda: open 1", "has no group");
    }

    @Test
    void aBenchOfSeveralFilesOpensTheCardsOfEach() throws Exception {
        for (int card = 1; card <= 2; card++) {
            Files.writeString(
                    folder.resolve("on" + card + ".snn"),
                    Files.readString(folder.resolve("big.snn"))
                            .replace("1000000", "100, \"device\": \"gpu:" + card + "\""));
        }
        Outcome timed = spikewright("iii", "bench on1.snn on2.snn --duration 0 --runs 1");
        assertThat(timed.calls("open")).containsExactly("open 1", "open 2");
        assertThat(timed.text).containsSubsequence("on1.snn", "Card B", "on2.snn", "Card C");
    }

    @Test
    void editsGiveBackAllThatTheyTake() throws Exception {
        Outcome edited = java("i", Editing.class, "500");
        assertThat(edited.status).as(edited.text).isZero();
        assertThat(edited.calls("loaded modules"))
                .as("one for each edit, and the supporting kernels once")
                .hasSize(501);
        assertThat(edited.calls(".* held"))
                .containsExactly("modules held 0", "buffers held 0", "streams held 0", "events held 0");
    }

    @Test
    void aNetworkThatTheCpuRunsFasterOpensNoCard() throws Exception {
        Files.writeString(
                folder.resolve("small.snn"),
                Files.readString(folder.resolve("big.snn")).replace("1000000", "100"));
        assertThat(spikewright("iii", "plan small.snn").text)
                .contains(" on CPU")
                .doesNotContain("cuda:");
    }

    @Test
    void aLargeNetworkOpensTheOnlyCardOnceUnlessItIsPinnedToTheCpu() throws Exception {
        Outcome planned = spikewright("i", "plan big.snn");
        assertThat(planned.text).contains("gpu:0 on GPU 0 (Card A)");
        assertThat(planned.calls("open|close")).containsExactly("open 0");
        assertThat(spikewright("i", "plan big.snn --device cpu").text).doesNotContain("cuda:");
        assertThat(spikewright("b", "plan big.snn").text).contains(" on CPU");
    }

    @Test
    void aKernelThatDoesNotCompileIsToldInWords() throws Exception {
        Outcome run = spikewright("f", "run device-trial.snn --duration 5 --device gpu:0 --out failed");
        assertThat(run.status).isEqualTo(1);
        assertThat(run.text)
                .contains("The GPU failed while compiling the kernels")
                .doesNotContain("Exception");
    }

    @Test
    void theAutomaticChoiceStopsAtTheFirstIdleCard() throws Exception {
        Outcome planned = spikewright("hbii", "plan big.snn");
        assertThat(planned.text).contains("gpu:2 on GPU 2 (Card C)");
        assertThat(planned.calls("open|close")).containsExactly("open 0", "open 2", "close 0");
    }

    @Test
    void aBusyCardIsNeverSwappedSilently() throws Exception {
        Outcome strict = spikewright("ibi", "run big.snn --device gpu:1 --strict-devices --out strict");
        assertThat(strict.status).isEqualTo(1);
        assertThat(strict.text).contains("GPU 1 (Card B) is busy", "strict").doesNotContain("cuda:");
        assertThat(spikewright("ibi", "plan big.snn --device gpu:1").text)
                .contains("GPU 1 (Card B) is busy", "gpu:1 runs on GPU 2");
        assertThat(spikewright("ibi", "plan device-trial.snn --gpus 2").text)
                .contains("gpu:0 on GPU 0", "gpu:2 on GPU 2")
                .doesNotContain("gpu:1");
    }

    @Test
    void aSweepNumbersTheCardsAsARunDoes() throws Exception {
        String sweep = "sweep device-trial.snn --duration 5 --vary groups/exc/current=1 --strict-devices --device ";
        assertThat(spikewright("ibi", sweep + "gpu:2 --out two").calls("open")).containsExactly("open 2");
        Outcome busy = spikewright("ibi", sweep + "gpu:1 --out busy");
        assertThat(busy.status).isEqualTo(1);
        assertThat(busy.text).contains("GPU 1 (Card B) is busy").doesNotContain("cuda:");
    }

    @Test
    void spikesGoThroughTheHostWhereTheTestPatternFails() throws Exception {
        Outcome run =
                spikewright("ic", "run device-trial.snn --duration 20 --device gpu:0 --place inh=gpu:1 --out pair");
        String notice = "GPUs 0 and 1 offer direct copies, but a test pattern did not arrive whole.";
        assertThat(run.text).containsOnlyOnce(notice);
        assertThat(run.text.substring(run.text.indexOf(notice)))
                .contains("copy to the host from 0", "peer copy to 0")
                .doesNotContain("peer copy to 1", "copy to the host from 1");
    }

    @Test
    void cardsWithoutPeerAccessNeedNoNotice() throws Exception {
        assertThat(spikewright("nn", "run device-trial.snn --duration 20 --device gpu:0 --place inh=gpu:1 --out far")
                        .text)
                .contains("copy to the host from 0", "copy to the host from 1")
                .doesNotContain("peer copy", "pattern");
    }

    @Test
    void theTestFailsCardsThatComputeNothing() throws Exception {
        Outcome tried = spikewright("ibi", "devices --test");
        assertThat(tried.status).isEqualTo(1);
        assertThat(tried.text.lines().filter(line -> line.matches(".*: (FAILED|DIFFERENT).*")))
                .map(line -> line.substring(0, line.indexOf(": ")))
                .containsExactly("gpu:0", "gpu:0 with gpu:2", "gpu:0 with cpu:0", "gpu:2", "gpu:2 with cpu:0");
        assertThat(tried.text).contains("Not tested: GPU 1 (Card B) is busy");
    }
}
