package org.spikewright.internal.verify;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.diagnostics.Words;
import org.spikewright.internal.file.ImageFile;
import org.spikewright.internal.file.NumberFile;
import org.spikewright.internal.file.Reading;
import org.spikewright.internal.file.SpikeFile;
import org.spikewright.internal.file.SynapseTable;
import org.spikewright.internal.model.Connection;
import org.spikewright.internal.model.Group;
import org.spikewright.internal.model.Model;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.model.NumberRows;
import org.spikewright.internal.model.Pattern;
import org.spikewright.internal.model.SpikeTrains;
import org.spikewright.internal.model.SynapseList;
import org.spikewright.internal.model.TimeTable;
import org.spikewright.internal.model.Value;
import org.spikewright.internal.schema.Edit;
import org.spikewright.internal.schema.Walker;

/** Reads the files that a network names into it. */
final class Resolver {
    private final Report report;
    private final KeyRules keys;
    private final InputFiles files;
    private final Set<List<String>> told = new HashSet<>();
    private final InputFiles.Shared<SpikeFile.Request, Reading<SpikeTrains>> spikeTables;
    private final InputFiles.Shared<SynapseTable.Request, Reading<SynapseList>> synapseTables;

    Resolver(Report report, Path folder) {
        this.report = report;
        this.keys = new KeyRules(report);
        this.files = new InputFiles(report, folder);
        this.spikeTables = files.new Shared<>(SpikeFile::readAll);
        this.synapseTables = files.new Shared<>(SynapseTable::readAll);
    }

    Network resolve() {
        for (Group group : report.network.groups()) {
            if (group.model() instanceof Model.SpikeTimes model && model.file() != null && Report.size(group) > 0) {
                spikeTables.ask(model.file(), request(group, model));
            }
        }
        for (Connection connection : report.network.connections()) {
            if (connection.pattern() instanceof Pattern.Listed list && list.file() != null && hasEnds(connection)) {
                synapseTables.ask(list.file(), request(connection, list));
            }
        }
        return Walker.rewrite(report.network, slot -> concerns(slot) ? resolve(slot) : slot.value());
    }

    /** Returns whether a slot may hold something to read in or to respell. */
    static boolean concerns(Walker.Slot slot) {
        Object value = slot.value();
        return value instanceof Value.Image
                || value instanceof Value.FromFile
                || value instanceof TimeTable
                || value instanceof Model.SpikeTimes
                || value instanceof Pattern.Listed
                || (value instanceof Connection connection
                        && (connection.pattern() instanceof Pattern.Listed || hasEqualEnds(connection.delayMs())));
    }

    private static boolean hasEqualEnds(Value delayMs) {
        return delayMs instanceof Value.Uniform range && range.min() == range.max();
    }

    private Object resolve(Walker.Slot slot) {
        Object value = slot.value();
        Place place = slot.place();
        if (value instanceof Value.Image image) {
            return rates(image, report.groupAt(place), place);
        }
        if (value instanceof Value.FromFile file) {
            return numbers(file, slot);
        }
        if (value instanceof TimeTable table) {
            return table(table, place);
        }
        if (value instanceof Model.SpikeTimes model) {
            return spikeTimes(model, (Group) slot.owner(), place);
        }
        if (value instanceof Pattern.Listed list) {
            return list(list, (Connection) slot.owner(), place);
        }
        return value instanceof Connection connection ? connection(connection, place) : value;
    }

    private static SpikeFile.Request request(Group group, Model.SpikeTimes model) {
        return new SpikeFile.Request(
                model.group(),
                Report.size(group),
                model.timeUnit(),
                model.firstId() == null ? null : Integer.valueOf(Math.max(0, model.firstId())));
    }

    private SynapseTable.Request request(Connection connection, Pattern.Listed list) {
        return new SynapseTable.Request(
                list.connection(),
                list.atMs(),
                report.size(connection.from()),
                report.size(connection.to()),
                connection.hasSignedWeights(),
                list.firstIds() != null && list.firstIds().size() == 2 ? list.firstIds() : null);
    }

    /** Passes a file's warnings on, each once however many items name the file. */
    private <T> @Nullable T warned(@Nullable Reading<T> reading, String file, Place owner) {
        if (reading == null) {
            return null;
        }
        reading.warnings().stream()
                .filter(warning -> told.add(List.of(file, warning)))
                .forEach(warning -> report.warning(owner.child("file"), warning));
        return reading.value();
    }

    private boolean hasEnds(Connection connection) {
        return report.size(connection.from()) > 0 && report.size(connection.to()) > 0;
    }

    private Model spikeTimes(Model.SpikeTimes model, Group group, Place place) {
        if (Report.size(group) == 0) {
            return model;
        }
        SpikeTrains trains = model.timesMs();
        if (model.file() != null) {
            trains = warned(
                    spikeTables.take(model.file(), request(group, model), place.child("file")), model.file(), place);
            if (trains != null && trains.spikes() == 0) {
                report.warning(place.child("file"), "holds no spikes.");
            }
        }
        return trains == null ? model : new Model.SpikeTimes(inOrder(trains, place), null, null);
    }

    private SpikeTrains inOrder(SpikeTrains trains, Place place) {
        double[][] timesMs = new double[trains.neurons()][];
        long repeats = 0;
        for (int neuron = 0; neuron < timesMs.length; neuron++) {
            double[] train = trains.timesMs(neuron);
            Arrays.sort(train);
            int kept = 0;
            for (double given : train) {
                double timeMs = report.grid.ms(report.grid.steps(given));
                if (kept == 0 || train[kept - 1] != timeMs) {
                    train[kept++] = timeMs;
                }
            }
            repeats += train.length - kept;
            timesMs[neuron] = kept == train.length ? train : Arrays.copyOf(train, kept);
        }
        if (repeats > 0) {
            report.warning(
                    place,
                    "a neuron fires at most once in a step, which leaves out " + Words.count(repeats, "repeated time")
                            + ".");
        }
        return new SpikeTrains(timesMs);
    }

    private Pattern list(Pattern.Listed list, Connection connection, Place place) {
        SynapseList rows = list.file() == null || !hasEnds(connection)
                ? null
                : warned(
                        synapseTables.take(list.file(), request(connection, list), place.child("file")),
                        list.file(),
                        place);
        if (rows == null) {
            return list;
        }
        if (rows.size() == 0) {
            report.warning(place.child("file"), "holds no synapses.");
        }
        ConnectionRules.rows(report, rows, connection, ConnectionRules.maxWeight(connection), place.child("file"));
        return new Pattern.Listed(rows, null, null, null);
    }

    /** Puts the weights and delays that files give into the rows of the list, and spells equal ends as one delay. */
    private Connection connection(Connection connection, Place place) {
        if (!(connection.pattern() instanceof Pattern.Listed list)) {
            return hasEqualEnds(connection.delayMs())
                    ? Edit.set(connection, Connection::delayMs)
                            .to(Value.of(((Value.Uniform) connection.delayMs()).min()))
                    : connection;
        }
        SynapseList rows = list.synapses();
        if (rows == null || !rows.hasDelays()) {
            return connection;
        }
        Edit<Connection> edit = Edit.of(connection);
        if (connection.weight() instanceof Value.PerNeuron weights
                && report.oneForEachRow(place.child("weight"), weights, rows)) {
            rows = rows.withWeights(weights.toArray());
            ConnectionRules.rows(
                    report, rows, connection, ConnectionRules.maxWeight(connection), place.child("weight"));
            edit = edit.set(Connection::weight).to(null);
        }
        if (connection.delayMs() instanceof Value.PerNeuron delays
                && report.oneForEachRow(place.child("delayMs"), delays, rows)) {
            rows = rows.withDelays(delays.toArray());
            edit = edit.set(Connection::delayMs).to(Value.of(1));
        }
        return edit.set(Connection::pattern)
                .to(Edit.set(list, Pattern.Listed::synapses).to(rows))
                .done();
    }

    private TimeTable table(TimeTable table, Place place) {
        NumberRows rows = table.values();
        Place source = place.child(rows == null ? "file" : "values");
        if (report.exactlyOne(place, "values", rows, "file", table.file()) && table.file() != null) {
            rows = warned(
                    files.read(table.file(), source, List.of(NumberRows.class), NumberFile::rows), table.file(), place);
        }
        if (rows == null) {
            return table;
        }
        if (rows.rows() == 0) {
            report.error(source, "needs at least one number.");
        } else if (!rows.numbers().allMatch(Double::isFinite)) {
            report.error(source, "must hold finite numbers only, and has NaN or an infinity.");
        }
        return new TimeTable(table.name(), table.everyMs(), table.unit(), rows, null);
    }

    private Value numbers(Value.FromFile file, Walker.Slot slot) {
        Value.PerNeuron numbers = warned(
                files.read(file.file(), slot.place().child("file"), List.of(Value.class), NumberFile::column),
                file.file(),
                slot.place());
        if (numbers == null) {
            return file;
        }
        keys.array(numbers, slot);
        return numbers;
    }

    private Value rates(Value.Image image, @Nullable Group group, Place place) {
        if (group == null || Report.size(group) == 0) {
            return image;
        }
        Value rates = files.read(
                image.image(),
                place.child("image"),
                List.of(group.shape(), image.maxHz()),
                file -> ImageFile.rates(file, group.shape(), image.maxHz()));
        return rates == null ? image : rates;
    }
}
