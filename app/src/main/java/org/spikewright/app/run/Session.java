package org.spikewright.app.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spikewright.NetworkException;
import org.spikewright.Problem;
import org.spikewright.app.views.Monitors;
import org.spikewright.internal.backend.Backends;
import org.spikewright.internal.compile.CompiledNetwork;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.model.Event;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.TimeGrid;
import org.spikewright.internal.output.RunSummary;
import org.spikewright.internal.partition.Placement;
import org.spikewright.internal.partition.Plan;
import org.spikewright.internal.simulation.Simulator;
import org.spikewright.internal.verify.Verifier;

/**
 * One run, from set-up to close, and the thread that drives it. Other threads send it commands, and each command cuts
 * the present advance short, so it takes effect within milliseconds.
 */
final class Session {
    /** What to run. The hardware is asked for on the session's thread, since finding it can take a second. */
    record Order(Network network, Path folder, Placement placement, Supplier<Hardware> hardware) {}

    /** The file's events with the sliders' moves among them, and how far the run had come. */
    record Moves(List<Event> events, List<Double> marksMs, double timeMs) {}

    /** Hears a session, on the session's thread. */
    interface Listener {
        /** Hands over one hold on the results. */
        void ready(Session session, Plan plan, Results results);

        /** There is a new {@link #status}. */
        void changed(Session session);

        void failed(Session session, Throwable cause, boolean onGpu);

        /** A change was refused, and the run goes on without it. */
        void refused(NetworkException cause);

        void reachedDiskBudget(Session session, long bytes);
    }

    private static final long SLICE_NANOS = 22_000_000;
    private static final long REST_MS = 6;

    private final Order order;
    private final TimeGrid grid;
    private final Listener listener;
    private final Thread thread;
    private final BlockingQueue<Consumer<Simulator>> commands = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    /** In the order of their commands, since one thread asks. */
    private final Queue<CompletableFuture<?>> unanswered = new ConcurrentLinkedQueue<>();

    private final Activity activity;
    private final Pacer pacer = new Pacer();
    private volatile Status status = Status.before(RunState.SETTING_UP, 0);
    private volatile List<Event> events;
    private volatile double setupSeconds;
    private volatile boolean closed;

    // These belong to the session's thread.
    private boolean running;
    private long rushToStep;
    private long targetStep;
    private long endStep;
    private double speed = Double.POSITIVE_INFINITY;
    private long diskBudgetBytes = Long.MAX_VALUE;
    private double busySeconds;
    private @Nullable Results results;
    private @Nullable LaterTrials laterTrials;

    /** Takes the end of the session before, whose memory this one waits for. */
    Session(Order order, CompletableFuture<Void> before, Listener listener) {
        this.order = order;
        this.listener = listener;
        activity = new Activity(order.network);
        events = order.network.events();
        grid = order.network.timeGrid();
        endStep = grid.steps(order.network.durationMs());
        thread = new Thread(() -> live(before), "simulation");
        thread.setDaemon(true);
    }

    /** Starts set-up. The commands sent before this are obeyed before the first step. */
    void start() {
        thread.start();
    }

    Status status() {
        return status;
    }

    double setupSeconds() {
        return setupSeconds;
    }

    /** Runs until a time, which counts as the end if it is the duration or beyond. */
    void runUntil(double timeMs, double durationMs) {
        commands.add(simulator -> {
            stop(simulator);
            targetStep = grid.steps(timeMs);
            endStep = grid.steps(durationMs);
            running = true;
            pacer.start(speed, System.nanoTime(), simulator.timeMs());
        });
    }

    /** Ignores the speed up to a time, to get back to where another session was. */
    void rushTo(double timeMs) {
        commands.add(simulator -> rushToStep = grid.steps(timeMs));
    }

    void step() {
        commands.add(simulator -> {
            stop(simulator);
            advance(
                    simulator,
                    Math.min(grid.stepsPerMs(), grid.steps(Network.MAX_TIME_MS) - simulator.step()),
                    () -> true);
            snapshotAtEnd(simulator);
        });
    }

    void pause() {
        commands.add(this::stop);
    }

    void speed(double factor) {
        commands.add(simulator -> {
            speed = factor;
            pacer.start(factor, System.nanoTime(), simulator.timeMs());
        });
    }

    /** Lets the recording on disk grow by so much from now. */
    void allowDisk(long bytes) {
        commands.add(simulator -> diskBudgetBytes = simulator.recording().diskBytes() + bytes);
    }

    void apply(Event event) {
        commands.add(simulator -> {
            simulator.apply(event);
            events = simulator.replayable().events();
            if (simulator.step() > 0) {
                Objects.requireNonNull(results).movesMs().add(simulator.timeMs());
            }
        });
    }

    /** Takes over the marks of the moves that this run repeats. */
    void markMoves(List<Double> timesMs) {
        commands.add(simulator -> Objects.requireNonNull(results).movesMs().addAll(timesMs));
    }

    void record(Network wanted) {
        commands.add(simulator -> {
            Monitors.missing(wanted, simulator.monitors()).forEach(simulator::addMonitor);
            dropTrials();
        });
    }

    /** Pauses, and describes the run as one that ends here. */
    CompletableFuture<RunSummary> conclude() {
        return ask(simulator -> {
            stop(simulator);
            simulator.snapshotWeights();
            RunSummary summary = RunSummary.of(simulator, setupSeconds, busySeconds);
            Optional<LaterTrials> later = trialsAfter(simulator);
            later.ifPresent(trials -> trials.advance(() -> !closed));
            return later.map(trials -> trials.addedTo(summary)).orElse(summary);
        });
    }

    /**
     * Waits for the commands sent so far, and returns the moves with the last one among them, or nothing if the run
     * fails first. Call it only after set-up, which can take long.
     */
    Optional<Moves> awaitMoves() {
        return ask(simulator -> Optional.of(new Moves(
                        events, List.copyOf(Objects.requireNonNull(results).movesMs()), simulator.timeMs())))
                .exceptionally(failure -> Optional.empty())
                .join();
    }

    /** Asks a session that is set up. It answers even if it is closed meanwhile; only a failure cancels the answer. */
    private <T> CompletableFuture<T> ask(Function<Simulator, T> question) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        unanswered.add(answer);
        commands.add(simulator -> {
            try {
                answer.complete(question.apply(simulator));
            } finally {
                answer.cancel(false);
                unanswered.remove();
            }
        });
        if (ended.isDone()) {
            answer.cancel(false);
        }
        return answer;
    }

    /** Cancels set-up or ends the run, without waiting. The answer completes when all that it held is freed. */
    CompletableFuture<Void> close() {
        closed = true;
        commands.add(simulator -> {});
        return ended;
    }

    private void live(CompletableFuture<Void> before) {
        AtomicBoolean onGpu = new AtomicBoolean();
        try {
            before.join();
            long began = System.nanoTime();
            progress(0);
            CompiledNetwork compiled = Verifier.compile(order.network, order.folder);
            Plan plan = Backends.planRun(compiled, order.placement, () -> {
                // The hardware is asked for only where a GPU may be used.
                onGpu.set(true);
                return order.hardware.get();
            });
            onGpu.set(plan.partitions().stream().anyMatch(part -> part.host().isGpu()));
            progress(0);
            try (Simulator simulator = Simulator.open(plan, this::progress, Budgets.heapBytes())) {
                results = new Results(order.network, simulator.recording());
                setupSeconds = (System.nanoTime() - began) / 1e9;
                listener.ready(this, plan, results.hold());
                serve(simulator);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!closed) {
                status = status.failed(results == null ? 0 : results.recording().endMs());
                listener.failed(this, e, onGpu.get());
            }
        } finally {
            try {
                dropTrials();
                Optional.ofNullable(results).ifPresent(Results::release);
            } finally {
                ended.complete(null);
                unanswered.forEach(answer -> answer.cancel(false));
            }
        }
    }

    private void progress(double fraction) {
        if (closed) {
            throw new CancellationException();
        }
        status = Status.before(RunState.SETTING_UP, fraction);
        listener.changed(this);
    }

    private void serve(Simulator simulator) throws InterruptedException {
        boolean onTime = false;
        while (isWanted()) {
            boolean hasTrialsToRun =
                    trialsAfter(simulator).filter(trials -> !trials.isDone()).isPresent();
            Consumer<Simulator> command = hasTrialsToRun
                    ? commands.poll()
                    : running ? commands.poll(onTime ? REST_MS : 0, TimeUnit.MILLISECONDS) : commands.take();
            for (; command != null && isWanted(); command = commands.poll()) {
                try {
                    command.accept(simulator);
                } catch (NetworkException e) {
                    listener.refused(e);
                }
            }
            if (running && !closed) {
                if (status.state() == RunState.SETTING_UP) {
                    // Otherwise the window would say "Setting up" for as long as the first slice takes.
                    report(simulator);
                }
                onTime = runSlice(simulator);
            } else if (!closed && hasTrialsToRun) {
                long began = System.nanoTime();
                trialsAfter(simulator)
                        .ifPresent(trials -> trials.advance(
                                () -> commands.isEmpty() && System.nanoTime() - began < 10 * SLICE_NANOS));
            }
            report(simulator);
        }
    }

    /** Returns the later trials, which follow once the first rests at the network's duration. */
    private Optional<LaterTrials> trialsAfter(Simulator first) {
        if (laterTrials != null && laterTrials.endStep() != first.step()) {
            dropTrials();
            Objects.requireNonNull(results).forgetTrials();
        }
        if (laterTrials == null && order.network.trials() > 1 && !running && first.step() == endStep) {
            laterTrials = new LaterTrials(first, Objects.requireNonNull(results));
        }
        return Optional.ofNullable(laterTrials);
    }

    private void dropTrials() {
        Optional.ofNullable(laterTrials).ifPresent(LaterTrials::close);
        laterTrials = null;
    }

    private boolean isWanted() {
        return !closed || !unanswered.isEmpty();
    }

    /** Runs for about a frame of real time, and returns whether the run has caught up with the clock. */
    private boolean runSlice(Simulator simulator) {
        long fromStep = simulator.step();
        long began = System.nanoTime();
        boolean rushing = fromStep < rushToStep;
        long dueSteps = rushing ? rushToStep - fromStep : pacer.dueSteps(began, simulator.timeMs(), grid);
        long steps = Math.max(0, Math.min(dueSteps, targetStep - fromStep));
        // Some steps run whatever waits, or a dragged slider could hold the run still.
        advance(
                simulator,
                steps,
                () -> simulator.step() == fromStep || (commands.isEmpty() && System.nanoTime() - began < SLICE_NANOS));
        if (rushing) {
            pacer.start(speed, System.nanoTime(), simulator.timeMs());
        }
        pacer.reached(System.nanoTime(), simulator.timeMs(), false);
        long diskBytes = simulator.recording().diskBytes();
        if (simulator.step() >= targetStep) {
            stop(simulator);
            snapshotAtEnd(simulator);
        } else if (diskBytes >= diskBudgetBytes) {
            stop(simulator);
            listener.reachedDiskBudget(this, diskBytes);
        }
        return !rushing && simulator.step() - fromStep >= dueSteps;
    }

    private void advance(Simulator simulator, long steps, BooleanSupplier keepGoing) {
        long began = System.nanoTime();
        if (steps > 0) {
            simulator.advance(steps, keepGoing);
        }
        busySeconds += (System.nanoTime() - began) / 1e9;
    }

    private void snapshotAtEnd(Simulator simulator) {
        if (simulator.step() == endStep) {
            simulator.snapshotWeights();
        }
    }

    private void stop(Simulator simulator) {
        if (running) {
            running = false;
            pacer.reached(System.nanoTime(), simulator.timeMs(), true);
        }
    }

    private void report(Simulator simulator) {
        double timeMs = simulator.timeMs();
        activity.update(timeMs, simulator.spikeCounts());
        status = new Status(
                running ? RunState.RUNNING : simulator.step() == endStep ? RunState.FINISHED : RunState.PAUSED,
                1,
                timeMs,
                pacer.factor(),
                !running && simulator.step() == endStep ? activity.meanRatesHz() : activity.ratesHz(),
                Stream.concat(simulator.findings().stream().map(Problem::message), activity.hints().stream())
                        .toList(),
                simulator.stats(),
                busySeconds);
        listener.changed(this);
    }
}
