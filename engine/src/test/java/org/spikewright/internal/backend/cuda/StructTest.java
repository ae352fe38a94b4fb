package org.spikewright.internal.backend.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.spikewright.internal.dynamics.NeuronModel;

class StructTest {
    /** The CUDA compiler has checked the same sizes. */
    @Test
    void theHostLaysStructsOutAsTheCompilerDoes() {
        assertThat(Pattern.compile("sizeof\\((\\w+)\\) == (\\d+)")
                        .matcher(KernelTables.resource("tables.cuh"))
                        .results())
                .hasSizeGreaterThan(2)
                .allSatisfy(size ->
                        assertThat(KernelTables.bytes(size.group(1))).isEqualTo(Integer.parseInt(size.group(2))));
    }

    @Test
    void membersGoToTheirOffsetsInAnyOrder() {
        Struct property = new Struct("Property").set("all", 1f).set("each", 0x5_0000_0007L);
        assertThat(property.words()).containsExactly(7, 5, Float.floatToIntBits(1), 0);
    }

    @Test
    void aMistakeIsNeverWritten() {
        assertThatThrownBy(() -> new Struct("Range").set("first", 1).words()).hasMessageContaining("lacks [end]");
        assertThatThrownBy(() -> new Struct("Range").set("first", 1.5)).hasMessageContaining("of type int");
        assertThatThrownBy(() -> new Struct("Range").set("last", 1)).hasMessageContaining("last");
    }

    @Test
    void theKernelsKnowEveryModelAndSlot() {
        assertThat(Stream.of(NeuronModel.Slot.values()).map(slot -> KernelTables.constant(slot.name())))
                .doesNotHaveDuplicates()
                .allMatch(slot -> slot < KernelTables.constant("SLOTS"));
        assertThat(Stream.of(NeuronModel.Kind.values()).map(kind -> KernelTables.constant(kind.name())))
                .doesNotHaveDuplicates();
    }

    @Test
    void aCopyKeepsWhatIsSetAndWhatIsLackingAndGoesItsOwnWay() {
        Struct half = new Struct("Range").set("first", 3);
        assertThat(half.copy().set("end", 5).words()).containsExactly(3, 5);
        assertThatThrownBy(() -> half.copy().words()).hasMessageContaining("lacks [end]");
    }
}
