package org.spikewright.internal.backend.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackingTest {
    @ParameterizedTest
    @CsvSource({"32, 1, 5", "32, 2048, 5", "32, 2049, 16", "768, 64, 10", "1024, 64, 10", "1056, 64, 16", "8192, 8, 13"
    })
    void takesHalfWordsOnlyWherePlaceAndLagFit(int places, int span, int placeBits) {
        assertThat(Packing.tightest(places, span).placeBits()).isEqualTo(placeBits);
    }

    @Test
    void readsTheLowHalfOfAWordFirst() {
        Packing packing = Packing.tightest(1024, 64);
        int[] words = {0xffff_0c05, 0x8001};
        assertThat(packing.words(3)).isEqualTo(words.length);
        assertThat(IntStream.range(0, 3).map(i -> packing.place(words, i))).containsExactly(5, 1023, 1);
        assertThat(IntStream.range(0, 3).map(i -> packing.lag(words, i))).containsExactly(3, 63, 32);
    }

    @Test
    void readsWholeWords() {
        int[] words = {0, 0xfffe_1fff};
        assertThat(Packing.WORDS.words(2)).isEqualTo(words.length);
        assertThat(Packing.WORDS.place(words, 1)).isEqualTo(8191);
        assertThat(Packing.WORDS.lag(words, 1)).isEqualTo(65534);
    }
}
