package org.spikewright.internal.wiring;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.model.Pattern;

/**
 * All that decides a connection's synapses at the start. The host and a GPU make the same synapses from it.
 *
 * @param probability that of a {@code formula} pattern
 * @param key the key of its random draws
 */
public record Blueprint(
        Pattern pattern, @Nullable SynapseFormula probability, Ends ends, Weights weights, Delays delays, long key) {
    /** Returns a new wirer, as one that has been prepared can hold much memory. */
    Wirer wirer() {
        if (pattern instanceof Pattern.Listed listed) {
            return new ListWirer(Objects.requireNonNull(listed.synapses()), this);
        } else if (pattern instanceof Pattern.FixedInDegree fixed) {
            return new InDegreeWirer(fixed.count(), ends, key);
        } else if (pattern instanceof Pattern.FixedOutDegree fixed) {
            return new OutDegreeWirer(fixed.count(), ends);
        } else if (pattern instanceof Pattern.FixedTotal fixed) {
            return new TotalWirer(fixed.count(), ends, key);
        }
        return probability != null
                ? new FormulaWirer(probability, this)
                : new FieldWirer(Chance.of(pattern).orElseThrow(), ends);
    }

    /** Returns a number of synapses onto one neuron that is not exceeded, bar odds below 1e-20. */
    public double inDegreeLimit() {
        return wirer().inDegreeLimit();
    }

    /** Returns about how many pairs are looked at to make all rows. */
    public double work() {
        return wirer().work();
    }

    public List<SynapseFormula> formulas() {
        if (probability == null && weights.formula() == null && delays.formulaMs() == null) {
            return List.of();
        }
        return Stream.of(probability, weights.formula(), delays.formulaMs())
                .filter(Objects::nonNull)
                .toList();
    }

    /** Returns whether a weight or a delay reads {@code N_incoming}, and so has to wait for all the rows. */
    public boolean readsIncoming() {
        return formulas().stream().anyMatch(SynapseFormula::readsIncoming);
    }
}
