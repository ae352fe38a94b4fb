package org.spikewright.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spikewright.internal.Runs;

class PaceTest {
    @ParameterizedTest
    @CsvSource({"0.01, 64", "1, 4", "5, 2", "7.9, 2", "9, 1", "100, 1"})
    void afterABurstBatchesSettleOnTheSameSizeAgain(double stepMs, int settled) {
        Pace pace = new Pace(Runs.plan(
                Runs.network("'groups': [{'name': 'a', 'size': 1, 'model': {'type': 'poisson', 'rateHz': 1}}]"),
                Runs.on("cpu")));
        pace.took(pace.steps(), 1_000_000_000);
        assertThat(pace.steps()).isEqualTo(1);
        for (int batch = 0; batch < 20; batch++) {
            pace.took(pace.steps(), (long) (pace.steps() * stepMs * 1e6));
            assertThat(batch < 10 || pace.steps() == settled)
                    .as("batch %d has %d steps", batch, pace.steps())
                    .isTrue();
        }
    }
}
