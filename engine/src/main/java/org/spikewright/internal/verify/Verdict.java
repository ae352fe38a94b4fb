package org.spikewright.internal.verify;

import java.util.List;
import java.util.Optional;
import org.spikewright.NetworkException;
import org.spikewright.Problem;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.model.Network;

/**
 * What Verify found.
 *
 * @param resolved the network with every file that it names read in, spike times ascending, distinct and on the clock, and a plain number for each expression of constants that no type takes. It is
 *     complete only where there are no errors
 * @param checked the compiled network that the last checks looked at, where they were reached
 */
public record Verdict(List<Problem> problems, Network resolved, Optional<CompiledNetwork> checked) {
    public Verdict {
        problems = List.copyOf(problems);
    }

    public Verdict(List<Problem> problems, Network resolved) {
        this(problems, resolved, Optional.empty());
    }

    public List<Problem> errors() {
        return only(Problem.Severity.ERROR);
    }

    public List<Problem> warnings() {
        return only(Problem.Severity.WARNING);
    }

    /** Returns the network with its warnings, after a whole check. Throws a {@link NetworkException} with the errors. */
    public CompiledNetwork compiled() {
        if (!errors().isEmpty()) {
            throw new NetworkException(errors());
        }
        return checked.orElseThrow().withWarnings(warnings());
    }

    private List<Problem> only(Problem.Severity severity) {
        return problems.stream()
                .filter(problem -> problem.severity() == severity)
                .toList();
    }
}
