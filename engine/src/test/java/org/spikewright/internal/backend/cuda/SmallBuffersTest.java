package org.spikewright.internal.backend.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import jcuda.driver.CUdeviceptr;
import org.junit.jupiter.api.Test;

class SmallBuffersTest {
    /** A card's memory, in which an address is four times an index. */
    private static final class Card implements SmallBuffers.Memory {
        final int[] words = new int[1 << 20];
        int end = 64;
        int calls;

        @Override
        public Buffer allocate(long count) {
            calls++;
            Buffer buffer = new Buffer(new CUdeviceptr(), 4L * end, count);
            end += (int) count;
            return buffer;
        }

        @Override
        public void upload(Buffer buffer, long first, int[] given) {
            calls++;
            assertThat(first + given.length).isLessThanOrEqualTo(buffer.words());
            System.arraycopy(given, 0, words, (int) (buffer.addressOf(first) / 4), given.length);
        }

        int[] read(Buffer buffer) {
            return Arrays.copyOfRange(
                    words, (int) (buffer.address() / 4), (int) (buffer.addressOf(buffer.words()) / 4));
        }
    }

    private final Card card = new Card();
    private final SmallBuffers small = new SmallBuffers(card);

    @Test
    void everyBufferArrivesWholeAndAlignedInFewCalls() {
        Random random = new Random(1);
        Map<Buffer, int[]> expected = new LinkedHashMap<>();
        for (int i = 0; i < 3000; i++) {
            int[] words = random.ints(1 + random.nextInt(i % 2 == 0 ? 4 : SmallBuffers.MOST_WORDS))
                    .toArray();
            Buffer buffer = small.cut(words.length);
            assertThat(buffer.address() % (words.length < 32 ? 16 : 128)).isZero();
            small.write(buffer, 0, words);
            small.fill(buffer, words.length / 2, words.length / 3, i);
            Arrays.fill(words, words.length / 2, words.length / 2 + words.length / 3, i);
            expected.put(buffer, words);
        }
        small.send();
        expected.forEach((buffer, words) -> assertThat(card.read(buffer)).isEqualTo(words));
        assertThat(small.slabs()).hasSizeBetween(2, 20);
        assertThat(card.calls).isEqualTo(2 * small.slabs().size());
    }

    @Test
    void whatAKernelHasChangedIsNotSentAgain() {
        Buffer first = small.cut(1);
        small.write(first, 0, new int[] {1});
        small.send();
        card.words[(int) (first.address() / 4)] = 2;
        Buffer second = small.cut(1);
        assertThat(small.isUnsent(first)).isFalse();
        assertThat(small.isUnsent(second)).isTrue();
        small.write(second, 0, new int[] {3});
        small.send();
        assertThat(card.read(first)).containsExactly(2);
        assertThat(card.read(second)).containsExactly(3);
    }

    @Test
    void otherBuffersAreLeftAlone() {
        assertThat(small.isUnsent(Buffer.NONE)).isFalse();
        Buffer before = card.allocate(8);
        Buffer own = small.cut(5);
        Buffer after = card.allocate(8);
        for (Buffer other : new Buffer[] {Buffer.NONE, before, after}) {
            assertThat(small.isUnsent(other)).isFalse();
            small.free(other);
        }
        assertThat(small.wordsInUse()).isEqualTo(5);
        small.free(own);
        assertThat(small.wordsInUse()).isZero();
    }

    @Test
    void aWriteCannotReachTheNextBuffer() {
        Buffer buffer = small.cut(4);
        small.cut(4);
        assertThatThrownBy(() -> small.write(buffer, 1, new int[4])).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> small.fill(buffer, 0, 5, 0)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
