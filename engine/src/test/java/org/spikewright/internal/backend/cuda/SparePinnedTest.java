package org.spikewright.internal.backend.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import org.junit.jupiter.api.Test;

class SparePinnedTest {
    private final List<Integer> freedWords = new ArrayList<>();
    private final SparePinned spare =
            new SparePinned(memory -> freedWords.add(memory.words().capacity()));

    private static Pinned used(int words) {
        int[] ones = new int[words];
        Arrays.fill(ones, 1);
        return new Pinned(new Pointer(), IntBuffer.wrap(ones).position(words / 2));
    }

    @Test
    void memoryOfTheSameSizeIsHandedOverOnceAndCleared() {
        Pinned memory = used(10_000);
        spare.keep(memory);
        assertThat(spare.take(9_999)).isEmpty();
        assertThat(spare.take(10_000)).containsSame(memory);
        assertThat(memory.words().array()).containsOnly(0);
        assertThat(memory.words().position()).isZero();
        assertThat(spare.take(10_000)).isEmpty();
        spare.freeAll();
        assertThat(freedWords).isEmpty();
    }

    @Test
    void theOldestMakesRoomAndAllIsFreedOnce() {
        int nearlyAll = (int) SparePinned.MOST_WORDS - 5;
        spare.keep(used(3));
        spare.keep(used(4));
        spare.keep(used(nearlyAll));
        assertThat(freedWords).containsExactly(3);
        spare.freeAll();
        spare.freeAll();
        assertThat(freedWords).containsExactly(3, 4, nearlyAll);
    }
}
