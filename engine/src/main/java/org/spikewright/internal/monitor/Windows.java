package org.spikewright.internal.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.spikewright.internal.model.Monitor;
import org.spikewright.internal.model.TimeGrid;

/**
 * The steps in which something is recorded.
 *
 * @param spans ascending, with a gap between each two
 */
public record Windows(List<Span> spans) {
    /** The steps {@code fromStep <= step < toStep}. */
    public record Span(long fromStep, long toStep) {
        public long steps() {
            return toStep - fromStep;
        }
    }

    public static final Windows ALWAYS = of(0, Long.MAX_VALUE);

    /** Takes spans in any order, and joins those that touch. */
    public Windows {
        List<Span> joined = new ArrayList<>();
        List<Span> sorted = new ArrayList<>(spans);
        sorted.removeIf(span -> span.fromStep >= span.toStep);
        sorted.sort(Comparator.comparingLong(Span::fromStep));
        for (Span span : sorted) {
            if (joined.isEmpty() || joined.get(joined.size() - 1).toStep < span.fromStep) {
                joined.add(span);
            } else {
                Span last = joined.remove(joined.size() - 1);
                joined.add(new Span(last.fromStep, Math.max(last.toStep, span.toStep)));
            }
        }
        spans = List.copyOf(joined);
    }

    public static Windows of(long fromStep, long toStep) {
        return new Windows(List.of(new Span(fromStep, toStep)));
    }

    /** Returns the steps in which a monitor records. */
    public static Windows of(Monitor monitor, TimeGrid grid) {
        Double stopMs = monitor.stopMs();
        return of(grid.steps(monitor.startMs()), stopMs == null ? Long.MAX_VALUE : grid.steps(stopMs));
    }

    public Windows union(Windows other) {
        return new Windows(Stream.concat(spans.stream(), other.spans.stream()).toList());
    }

    /** Returns the part in {@code fromStep <= step < toStep}. */
    public Windows within(long fromStep, long toStep) {
        return new Windows(spans.stream()
                .map(span -> new Span(Math.max(span.fromStep, fromStep), Math.min(span.toStep, toStep)))
                .toList());
    }

    public Windows intersection(Windows other) {
        return new Windows(other.spans.stream()
                .flatMap(span -> within(span.fromStep, span.toStep).spans.stream())
                .toList());
    }

    public boolean contains(long step) {
        return next(step) == step;
    }

    /** Returns the first recorded step from one on, or {@code Long.MAX_VALUE}. */
    public long next(long step) {
        // No iterator, as the runtimes ask in every step.
        for (int i = 0; i < spans.size(); i++) {
            if (step < spans.get(i).toStep) {
                return Math.max(step, spans.get(i).fromStep);
            }
        }
        return Long.MAX_VALUE;
    }

    /** Returns the first recorded multiple of an interval from a step on, or {@code Long.MAX_VALUE}. */
    public long nextMultiple(long step, long everySteps) {
        for (int i = 0; i < spans.size(); i++) {
            long from = Math.max(step, spans.get(i).fromStep);
            long ahead = Math.floorMod(-from, everySteps);
            if (ahead < spans.get(i).toStep - from) {
                return from + ahead;
            }
        }
        return Long.MAX_VALUE;
    }

    /** Returns how many of the steps {@code fromStep <= step < toStep} are recorded. */
    public long count(long fromStep, long toStep) {
        long count = 0;
        for (Span span : spans) {
            count += Math.max(0, Math.min(span.toStep, toStep) - Math.max(span.fromStep, fromStep));
        }
        return count;
    }

    /** Returns the step after the last recorded one, or 0 where there is none. */
    public long endStep() {
        return spans.isEmpty() ? 0 : spans.get(spans.size() - 1).toStep;
    }
}
