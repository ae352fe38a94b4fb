package org.spikewright.internal.backend.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.spikewright.internal.Runs;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.file.NetworkFile;
import org.spikewright.internal.partition.Placement;

class RingLayoutTest {
    private static final Card H100 = new Card(132, 227 * 1024);
    private static final Card LAPTOP = new Card(20, 48 * 1024);

    private static Optional<RingLayout> of(CompiledNetwork network, Card card, Placement.ForcedPath... forced) {
        return RingLayout.of(network, network.groups(), network.connections(), card, Set.of(forced), false);
    }

    private static CompiledNetwork benchmark(String name) {
        return Runs.compile(
                NetworkFile.read(Path.of("../benchmarks", name + ".snn")).network());
    }

    @Test
    void theSameSpikesTestReachesTheRings() {
        for (long seed = 0; seed < 16; seed++) {
            assertThat(of(Runs.compile(Runs.withFixedSynapses(seed)), LAPTOP, Placement.ForcedPath.RINGS))
                    .as("seed " + seed)
                    .isPresent();
        }
    }

    @Test
    void longRowsOntoBuiltInNeuronsAreInHalfWords() {
        CompiledNetwork dense = benchmark("dense-100k");
        RingLayout layout = of(dense, H100).orElseThrow();
        assertThat(dense.connections())
                .allMatch(inlet -> layout.of(inlet.to()).packing(inlet).inHalfWords());
    }

    @Test
    void rowsOntoTypesAreInWords() {
        CompiledNetwork brunel = benchmark("brunel-12k");
        RingLayout layout = of(brunel, H100).orElseThrow();
        assertThat(brunel.connections())
                .extracting(inlet -> layout.of(inlet.to()).packing(inlet))
                .containsOnly(Packing.WORDS);
    }

    @Test
    void longRowsGetRingsThatFitTheCard() {
        CompiledNetwork network = benchmark("microcircuit");
        RingLayout layout = of(network, H100).orElseThrow();
        assertThat(layout.exchangeSteps()).isEqualTo(2);
        assertThat(layout.blocks()).isBetween(120, 132);
        assertThat(layout.sharedBytes()).isLessThan(H100.sharedBytes());
        RingLayout small = of(network, new Card(20, 99 * 1024)).orElseThrow();
        assertThat(small.blocks()).isLessThanOrEqualTo(20);
        assertThat(small.sharedBytes()).isLessThan(99 * 1024);
    }

    @Test
    void shortRowsGetRingsOnlyWhereTheStateFitsBesideThem() {
        assertThat(of(benchmark("cobahh-400k"), H100)).isPresent();
        assertThat(of(benchmark("cobahh-400k"), new Card(132, 120 * 1024))).isEmpty();
    }

    @Test
    void shortRowsAndSynapseTypesDoWithout() {
        assertThat(of(benchmark("static-100k"), H100)).isEmpty();
        assertThat(of(benchmark("plastic-10k"), H100)).isEmpty();
        assertThat(of(benchmark("stdp-10k"), H100, Placement.ForcedPath.RINGS)).isEmpty();
        assertThat(of(benchmark("microcircuit-plastic"), H100)).isPresent();
    }
}
