package org.spikewright.app.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.spikewright.app.editor.Document;
import org.spikewright.internal.diagnostics.Place;
import org.spikewright.internal.model.Event;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.schema.Edit;
import org.spikewright.internal.schema.Schema;

/**
 * Steers the run with the sliders. It knows the network that the session began with and the one that the sliders have
 * brought it to, and so whether the session is still a run of the document.
 */
public final class Steering {
    private final Document document;
    private final Sessions sessions;
    private final ShownRuns shown;
    private final Runnable runAgain;

    /** The numbers that sliders have changed since the session began. */
    private final Set<Place> moved = new LinkedHashSet<>();

    /** The document's network when the session began, with the monitors added since. */
    private Network begun;

    /** The same, with the numbers that sliders have brought the session to. */
    private Network steered;

    Steering(Document document, Sessions sessions, ShownRuns shown, Runnable runAgain) {
        this.document = document;
        this.sessions = sessions;
        this.shown = shown;
        this.runAgain = runAgain;
        begun = document.network();
        steered = begun;
    }

    /** Moves a live slider. That edits the network, and changes a run under way from its next step. */
    public void slide(Dial slider, double value) {
        Dial.of(document.network(), slider.control())
                .filter(dial -> value != dial.fileValue())
                .ifPresent(dial -> {
                    Network edited = dial.edited(value);
                    Optional<Session> live = sessions.live().filter(found -> !sessions.hasFinished() && acts(dial));
                    live.ifPresent(found -> found.apply(dial.event(value)));
                    if (live.isPresent() && current().isPresent()) {
                        moved.add(dial.place());
                        steered = ShownRuns.watched(edited);
                        if (sessions.isReady()) {
                            shown.creditTo(steered);
                        }
                    }
                    document.edit("move slider", dial.target(), network -> edited);
                });
    }

    /** A stale run may not have the slider's group or connection. */
    private boolean acts(Dial dial) {
        return Dial.of(begun, dial.control()).filter(Dial::isLive).isPresent();
    }

    /** Comes to rest on a value. Unless a run under way has taken the change, the network runs again. */
    public void settle(Dial dial, double value) {
        if (dial.isLive()) {
            slide(dial, value);
            if (sessions.hasFinished()) {
                runAgain.run();
            }
        } else if (value != dial.fileValue()) {
            document.edit(
                    "move slider",
                    dial.target(),
                    network -> Dial.of(network, dial.control())
                            .map(now -> now.edited(value))
                            .orElse(network));
            runAgain.run();
        }
    }

    /** Whether the sliders have changed this run in a way that the file does not hold. */
    public boolean hasMoves() {
        return !moved.isEmpty() && current().isPresent();
    }

    /** Writes the sliders' moves into the network as events, and puts the sliders back, so the next run repeats this one. */
    public void saveMoves() {
        current()
                .filter(live -> sessions.isReady())
                .flatMap(Session::awaitMoves)
                .ifPresent(moves -> {
                    List<Event> events = moves.events();
                    double durationMs = Math.max(document.network().durationMs(), moves.timeMs());
                    Network start = beforeMoves();
                    begun = Edit.set(begun, Network::events).to(events);
                    steered = begun;
                    shown.creditTo(begun);
                    moved.clear();
                    document.edit(
                            "save slider moves",
                            network -> Edit.of(start)
                                    .set(Network::events)
                                    .to(events)
                                    .set(Network::durationMs)
                                    .to(durationMs)
                                    .done());
                });
    }

    /** Returns the document's network with the moved sliders' numbers as the session began with them. */
    Network beforeMoves() {
        Network start = Edit.set(document.network(), Network::events).to(begun.events());
        for (Place number : moved) {
            start = Schema.with(start, number, Schema.get(begun, number));
        }
        return start;
    }

    /** Returns the session, if it is still a run of the document's network. */
    Optional<Session> current() {
        return sessions.live().filter(live -> Staleness.sameRun(steered, document.network()));
    }

    void forgetMoves() {
        moved.clear();
    }

    /** Notes that the session begins with a network, and that any moves bring it to the document's. */
    void beginWith(Network start) {
        begun = ShownRuns.watched(start);
        steered = ShownRuns.watched(document.network());
    }

    Network begun() {
        return begun;
    }

    Network steered() {
        return steered;
    }
}
