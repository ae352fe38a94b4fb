package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import jcuda.driver.CUfunction;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.compile.CompiledConnection;
import org.spikewright.internal.model.Pattern;
import org.spikewright.internal.wiring.Blueprint;
import org.spikewright.internal.wiring.Chance;
import org.spikewright.internal.wiring.Part;
import org.spikewright.internal.wiring.Rows;
import org.spikewright.internal.wiring.SynapseFormula;

/**
 * Makes a connection's synapses on a GPU, with the host's draws. It counts each row, finds its targets, and then gives
 * batches of rows their weights and delays and sorts them by delay. So it needs little memory beside the result, and each
 * launch is far shorter than the two seconds that a display's watchdog allows.
 */
final class DeviceWiring {
    private static final int WARP = 32;
    private static final int SYNAPSES_A_LAUNCH = 1 << 23;
    private static final int ROWS_A_LAUNCH = 1 << 18;
    private static final int PAIRS_A_LAUNCH = 1 << 26;
    private static final int MOST_GRID_ROWS = 65_535;
    private static final int MOST_CHOOSING_BLOCKS = 1024;

    /** One warp or block takes a whole row, so longer ones are left to the host. */
    private static final int LONGEST_ROW = 500_000;

    /** With fewer pairs, the host works out a formula sooner than the driver compiles it. */
    private static final int WORTH_COMPILING = 200_000;

    /** With fewer pairs, the host has drawn and sent the synapses before the device's launches and copies are done. */
    private static final int WORTH_LAUNCHING = 100;

    private final Gpu gpu;
    private final CompiledConnection connection;
    private final Blueprint blueprint;
    private final Pattern pattern;
    private final boolean walks;
    private final Temporaries temporaries;
    private final Struct recipe;
    private final Buffer rowStart;
    private final Buffer incoming;
    private @Nullable CUfunction markPairs;

    private DeviceWiring(Gpu gpu, CompiledConnection connection, Temporaries temporaries) {
        this.gpu = gpu;
        this.connection = connection;
        this.temporaries = temporaries;
        blueprint = connection.blueprint();
        pattern = blueprint.pattern();
        walks = Chance.of(pattern).isPresent();
        rowStart = temporaries.add(gpu.filled(connection.from().size() + 1L, 0));
        incoming = temporaries.add(
                gpu.filled(blueprint.readsIncoming() ? 2L * connection.to().size() : 0, 0));
        recipe = Recipes.of(connection, temporaries).set("rowStart", rowStart).set("incoming", incoming);
    }

    /** Returns whether the device is likely to be quicker than the host. */
    static boolean pays(CompiledConnection connection) {
        Blueprint blueprint = connection.blueprint();
        return blueprint.work() >= (blueprint.formulas().isEmpty() ? WORTH_LAUNCHING : WORTH_COMPILING);
    }

    /** Has the driver start on the kernels that a connection is likely to need. */
    static void compileAhead(Gpu gpu, CompiledConnection connection) {
        Pattern pattern = connection.blueprint().pattern();
        boolean plain =
                Chance.of(pattern).filter(chance -> chance.radius() == null).isPresent();
        if (!plain && !(pattern instanceof Pattern.Listed) && pays(connection)) {
            gpu.context.module(Context.PATTERNS);
        }
    }

    /** Returns nothing for a list, and where a row is too long. */
    static Optional<Segments> generate(Gpu gpu, CompiledConnection connection) {
        Blueprint blueprint = connection.blueprint();
        Pattern pattern = blueprint.pattern();
        double synapses = pattern instanceof Pattern.Formula ? connection.expectedSynapses() : blueprint.work();
        if (pattern instanceof Pattern.Listed
                || synapses / blueprint.ends().sources().size() > LONGEST_ROW
                || (pattern instanceof Pattern.FixedInDegree fixed && fixed.count() > LONGEST_ROW)) {
            return Optional.empty();
        }
        try (Temporaries temporaries = new Temporaries(gpu)) {
            return new DeviceWiring(gpu, connection, temporaries).generate();
        }
    }

    private Optional<Segments> generate() {
        int[] starts = sizes();
        for (int size : starts) {
            if (size > 2 * LONGEST_ROW) {
                return Optional.empty();
            }
        }
        long total = Segments.sumInPlace(starts, 0, connection);
        gpu.upload(rowStart, 0, starts);
        Segments made = new Segments(
                connection.span() == 1 ? temporaries.keep(rowStart) : gpu.filled(connection.segments() + 1, 0),
                gpu.allocate(total),
                gpu.allocate(connection.hasOneWeight() ? 0 : total));
        if (total > 0) {
            recipe.set("segmentStart", made.start()).set("post", made.post()).set("weights", made.weights());
            List<Batch> batches = batches(starts);
            findTargets(starts, batches);
            giveValues(made, batches);
        }
        return Optional.of(made);
    }

    /** Returns the size of each row, and a 0 after them. */
    private int[] sizes() {
        Part sources = blueprint.ends().sources();
        if (walks) {
            inRuns(sources, SYNAPSES_A_LAUNCH / (blueprint.work() / sources.size()), rows -> walk(rows));
        } else if (pattern instanceof Pattern.FixedInDegree fixed) {
            choose(blueprint.ends().targets(), fixed.count());
        } else if (pattern instanceof Pattern.Formula) {
            listPairs();
        } else {
            return Arrays.copyOf(new Rows(blueprint).sizes(), connection.from().size() + 1);
        }
        return gpu.download(rowStart);
    }

    /** Fills in each row's targets in ascending order, unless they are found along with the weights and delays. */
    private void findTargets(int[] starts, List<Batch> batches) {
        if (walks) {
            return;
        } else if (pattern instanceof Pattern.FixedInDegree fixed) {
            // The starts serve as cursors.
            choose(blueprint.ends().targets(), fixed.count());
            gpu.upload(rowStart, 0, starts);
        } else if (pattern instanceof Pattern.FixedOutDegree fixed) {
            choose(blueprint.ends().sources(), fixed.count());
        } else if (pattern instanceof Pattern.Formula) {
            listPairs();
        }
        for (Batch batch : batches) {
            if (pattern instanceof Pattern.FixedTotal) {
                byWarps("drawTargets", batch.rows);
            }
            if (!(pattern instanceof Pattern.Formula)) {
                gpu.launch(kernel("sortRows"), (long) Gpu.THREADS * batch.rows.size(), 1, on(batch.rows));
            }
            gpu.launch(kernel("countIncoming"), incoming.exists() ? batch.synapses : 0, 1, on(batch.rows));
        }
    }

    private void choose(Part choosers, int count) {
        if (count == 0) {
            return;
        }
        int slots = 4 * Integer.highestOneBit(count);
        int blocks = Math.max(
                1, Math.min(Math.min(MOST_CHOOSING_BLOCKS, choosers.size()), SYNAPSES_A_LAUNCH / (count + slots)));
        Buffer scratch = temporaries.add(gpu.allocate((long) blocks * (count + slots)));
        recipe.set("scratch", scratch).set("degree", count).set("slots", slots);
        // With few blocks, as a huge count leaves, each launch must do less.
        double picks = (double) SYNAPSES_A_LAUNCH * blocks / MOST_CHOOSING_BLOCKS;
        inRuns(
                choosers,
                Math.max(blocks, picks / count),
                run -> gpu.launch(kernel("chooseNeurons"), (long) Gpu.THREADS * blocks, 1, on(run)));
        gpu.free(scratch);
    }

    private void listPairs() {
        if (markPairs == null) {
            FormulaWriter writer = new FormulaWriter();
            markPairs = temporaries.compile(
                    writer.markPairs(Objects.requireNonNull(blueprint.probability())), FormulaWriter.KERNEL);
            recipe.set("operands", writer.operands(temporaries, incoming));
        }
        CUfunction marking = markPairs;
        Part sources = blueprint.ends().sources();
        int targets = blueprint.ends().targets().size();
        int rows = Math.min(
                Math.min(MOST_GRID_ROWS, sources.size()), Math.max(1, PAIRS_A_LAUNCH / Math.max(targets, Gpu.THREADS)));
        Buffer marks = temporaries.add(gpu.allocate((long) rows * ((targets + WARP - 1) / WARP)));
        recipe.set("scratch", marks);
        inRuns(sources, rows, run -> {
            gpu.launch(marking, targets, run.size(), on(run));
            byWarps("listPairs", run);
        });
        gpu.free(marks);
    }

    private void giveValues(Segments made, List<Batch> batches) {
        boolean sorts = connection.span() > 1;
        if (sorts) {
            long room = batches.stream().mapToLong(Batch::synapses).max().orElseThrow();
            Buffer batch = temporaries.add(gpu.allocate((made.weights().exists() ? 3 : 2) * room));
            recipe.set("madePost", batch)
                    .set("madeLags", batch.addressOf(room))
                    .set("madeWeights", made.weights().exists() ? batch.addressOf(2 * room) : 0);
        } else if (walks || made.weights().exists()) {
            recipe.set("madePost", made.post()).set("madeWeights", made.weights());
        } else {
            return;
        }
        Optional<CUfunction> formulas =
                compileFormulas(sorts ? blueprint.delays().formulaMs() : null);
        for (Batch batch : batches) {
            recipe.set("firstMade", sorts ? batch.firstSynapse : 0);
            if (walks) {
                walk(batch.rows);
            } else {
                byWarps("drawValues", batch.rows);
            }
            formulas.ifPresent(kernel -> gpu.launch(kernel, (long) WARP * batch.rows.size(), 1, recipe));
            if (sorts) {
                gpu.launch("sortByDelay", (long) WARP * batch.rows.size(), 1, recipe);
            }
        }
    }

    private Optional<CUfunction> compileFormulas(@Nullable SynapseFormula delayMs) {
        SynapseFormula weight = blueprint.weights().formula();
        if (weight == null && delayMs == null) {
            return Optional.empty();
        }
        FormulaWriter writer = new FormulaWriter();
        CUfunction kernel =
                temporaries.compile(writer.applyFormulas(weight, delayMs, connection), FormulaWriter.KERNEL);
        recipe.set("operands", writer.operands(temporaries, incoming));
        return Optional.of(kernel);
    }

    private record Batch(Part rows, long firstSynapse, long synapses) {}

    /** Covers all rows, as even an empty one has segments. */
    private List<Batch> batches(int[] starts) {
        // A field looks at more pairs than it keeps.
        int mostRows = walks
                ? rowsOf(4.0
                        * SYNAPSES_A_LAUNCH
                        / (blueprint.work() / blueprint.ends().sources().size()))
                : ROWS_A_LAUNCH;
        List<Batch> batches = new ArrayList<>();
        int first = 0;
        while (first < starts.length - 1) {
            int rows = Math.min(mostRows, starts.length - 1 - first);
            long synapses = Integer.toUnsignedLong(starts[first + rows] - starts[first]);
            while (rows > 1 && synapses > SYNAPSES_A_LAUNCH) {
                rows = (int) Math.max(1, (long) rows * SYNAPSES_A_LAUNCH / synapses);
                synapses = Integer.toUnsignedLong(starts[first + rows] - starts[first]);
            }
            batches.add(new Batch(new Part(first, rows), Integer.toUnsignedLong(starts[first]), synapses));
            first += rows;
        }
        return batches;
    }

    private static int rowsOf(double wanted) {
        return (int) Math.max(1, Math.min(ROWS_A_LAUNCH, wanted));
    }

    private static void inRuns(Part neurons, double wantedRows, Consumer<Part> launch) {
        int rows = rowsOf(wantedRows);
        for (int first = neurons.first(); first < neurons.end(); first += rows) {
            launch.accept(new Part(first, Math.min(rows, neurons.end() - first)));
        }
    }

    private void walk(Part rows) {
        if (Chance.of(pattern).orElseThrow().radius() == null) {
            gpu.launch("walkRows", (long) WARP * rows.size(), 1, on(rows));
        } else {
            byWarps("walkFields", rows);
        }
    }

    private CUfunction kernel(String name) {
        return gpu.context.module(Context.PATTERNS).kernel(name);
    }

    private void byWarps(String name, Part rows) {
        gpu.launch(kernel(name), (long) WARP * rows.size(), 1, on(rows));
    }

    private Struct on(Part rows) {
        return recipe.set("rows", Struct.range(rows.first(), rows.end()));
    }
}
