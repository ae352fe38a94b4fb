package org.spikewright.app.plots;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import org.spikewright.app.editor.Document;
import org.spikewright.app.run.RunController;
import org.spikewright.app.run.RunState;
import org.spikewright.app.run.Status;
import org.spikewright.app.ui.Command;
import org.spikewright.app.ui.FileDialogs;
import org.spikewright.app.ui.NumberField;
import org.spikewright.app.ui.Numbers;
import org.spikewright.app.ui.Theme;
import org.spikewright.app.ui.Widgets;
import org.spikewright.internal.model.Network;
import org.spikewright.internal.schema.Edit;

/** Run, Pause, Step and Reset, with the length and speed of the run and how far it has come. */
final class TransportBar extends HBox {
    private static final List<Double> SPEEDS = List.of(0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, RunController.FLAT_OUT);

    private final RunController controller;
    private final Document document;
    private final Command toggle;
    private final Command step;
    private final Command reset;
    private final Label time = Widgets.label("", "run-time");
    private final Label factor = Widgets.label("", Styles.TEXT_MUTED);
    private final ProgressBar progress = new ProgressBar();

    TransportBar(Document document, RunController controller) {
        this.controller = controller;
        this.document = document;
        var state = controller.stateProperty();
        toggle = new Command("run", "Run", controller::toggle)
                .shortcut("Shortcut+R")
                .labelled(state.map(
                        now -> now == RunState.SETTING_UP ? "Cancel" : now == RunState.RUNNING ? "Pause" : "Run"));
        step = new Command("step", "Step 1 ms", controller::step)
                .icon(Feather.SKIP_FORWARD)
                .shortcut("F7");
        reset = new Command("reset", "Reset to time 0", controller::reset)
                .icon(Feather.ROTATE_CCW)
                .shortcut("F8");
        setId("transport");
        getStyleClass().add("transport");
        Theme.stylePlots(this);
        time.setId("run-time");
        time.setAccessibleHelp("Simulated time");
        time.setMinWidth(USE_PREF_SIZE);
        factor.setId("run-factor");
        progress.setId("setup-progress");
        progress.setAccessibleText("Set-up");
        progress.progressProperty().bind(controller.statusProperty().map(Status::setUp));
        progress.managedProperty().bind(progress.visibleProperty());
        getChildren().addAll(runButton(), step.iconButton(), reset.iconButton());
        getChildren().addAll(length(document));
        getChildren().addAll(speed(), time, progress, factor);
        controller
                .revisionProperty()
                .addListener((property, old, revision) ->
                        show(controller.statusProperty().get()));
        show(controller.statusProperty().get());
    }

    private Button runButton() {
        Button button = toggle.button();
        FontIcon icon = new FontIcon(Feather.PLAY);
        Runnable refresh = () -> {
            RunState state = controller.stateProperty().get();
            boolean blocked =
                    !state.isBusy() && !controller.blockedProperty().get().isEmpty();
            icon.setIconCode(
                    state == RunState.SETTING_UP
                            ? Feather.X
                            : state.isBusy() ? Feather.PAUSE : blocked ? Feather.ALERT_TRIANGLE : Feather.PLAY);
            button.setTooltip(new Tooltip(
                    blocked
                            ? "It cannot run yet. "
                                    + controller.blockedProperty().get()
                            : toggle.label() + " ("
                                    + KeyCombination.valueOf("Shortcut+R").getDisplayText() + ")"));
        };
        controller.stateProperty().addListener((property, old, state) -> refresh.run());
        controller.blockedProperty().addListener((property, old, why) -> refresh.run());
        refresh.run();
        button.setGraphic(icon);
        button.getStyleClass().addAll(Styles.ACCENT, "run-button");
        return button;
    }

    private List<Node> length(Document document) {
        NumberField duration = new NumberField("Duration in milliseconds", true)
                .range(0, Network.MAX_TIME_MS)
                .onCommit(ms -> document.edit(
                        "change duration",
                        network -> Edit.set(network, Network::durationMs).to(ms.doubleValue())));
        duration.setId("run-duration");
        duration.setPrefColumnCount(5);
        duration.setMinWidth(USE_PREF_SIZE);
        duration.disableProperty().bind(controller.untilStoppedProperty());
        Consumer<Network> show = network -> {
            duration.setWhole(network.timeGrid().carlsim());
            duration.show(network.durationMs());
        };
        show.accept(document.network());
        document.networkProperty().addListener((property, old, network) -> show.accept(network));
        ToggleButton endless = Widgets.toggle("until-stopped", Feather.REPEAT, "Run until stopped");
        endless.setGraphic(null);
        endless.setText("∞");
        endless.selectedProperty().bindBidirectional(controller.untilStoppedProperty());
        List<Label> words = List.of(Widgets.label("for", Styles.TEXT_MUTED), Widgets.label("ms", Styles.TEXT_MUTED));
        words.forEach(label -> label.setMinWidth(USE_PREF_SIZE));
        return List.of(words.get(0), duration, words.get(1), endless);
    }

    private static String words(double speed) {
        if (speed == 1 || Double.isInfinite(speed)) {
            return speed == 1 ? "Real time" : "Flat out";
        }
        return Numbers.brief(speed) + "×";
    }

    private MenuButton speed() {
        MenuButton button = Widgets.menuButton("", this::speedItems);
        button.setId("run-speed");
        button.setAccessibleHelp("Speed");
        button.setTooltip(new Tooltip("Speed, from slow motion to as fast as the machine can"));
        button.textProperty().bind(controller.speedProperty().map(speed -> words(speed.doubleValue())));
        button.setMinWidth(USE_PREF_SIZE);
        return button;
    }

    private List<MenuItem> speedItems() {
        return SPEEDS.stream()
                .<MenuItem>map(speed -> {
                    RadioMenuItem item = new RadioMenuItem(words(speed) + (speed < 1 ? "  slow motion" : ""));
                    item.setSelected(controller.speedProperty().get() == speed);
                    item.setOnAction(event -> controller.speedProperty().set(speed));
                    return item;
                })
                .toList();
    }

    private List<MenuItem> trialItems() {
        int now = document.network().trials();
        return IntStream.of(1, 10, 20, 50, 100, now)
                .distinct()
                .sorted()
                .<MenuItem>mapToObj(count -> {
                    RadioMenuItem item = new RadioMenuItem(count == 1 ? "One run" : count + " trials");
                    item.setSelected(count == now);
                    item.setOnAction(event -> document.edit(
                            "change trials",
                            network -> Edit.set(network, Network::trials).to(count)));
                    return item;
                })
                .toList();
    }

    private void show(Status status) {
        boolean settingUp = status.state() == RunState.SETTING_UP;
        progress.setVisible(settingUp);
        time.setText(
                settingUp
                        ? "Setting up"
                        : String.format(Locale.getDefault(Locale.Category.FORMAT), "%.3f s", status.timeMs() / 1000.0));
        int trials = document.network().trials();
        factor.setText(
                trials > 1 && status.state() == RunState.FINISHED
                        ? controller.shown().trials() + " of " + trials + " trials"
                        : status.state() == RunState.FAILED
                                ? "stopped by a fault"
                                : status.realTimeFactor() > 0 && Double.isFinite(status.realTimeFactor())
                                        ? Numbers.exact(Numbers.round(status.realTimeFactor(), 2)) + "× real time"
                                        : "");
    }

    /** Returns the same commands as a menu, which also gives them their keys. */
    Menu menu(Command saveMoves, FileDialogs dialogs) {
        Menu speed = Widgets.listed("Speed", this::speedItems);
        CheckMenuItem compare = new CheckMenuItem("Keep this run as an overlay");
        controller.shown().comparingProperty().addListener((property, old, kept) -> compare.setSelected(kept));
        compare.setOnAction(event -> {
            controller.shown().compare(compare.isSelected());
            compare.setSelected(controller.shown().comparingProperty().get());
        });
        Menu menu = new Menu("_Run");
        menu.getItems()
                .addAll(
                        toggle.menuItem(),
                        new Command("run-again", "Run from time 0", controller::restart)
                                .shortcut("F5")
                                .menuItem(),
                        step.menuItem(),
                        reset.menuItem(),
                        new SeparatorMenuItem(),
                        speed,
                        Widgets.listed("Trials", this::trialItems),
                        checked("Run until stopped", controller.untilStoppedProperty()),
                        checked("Use only the CPU", controller.cpuOnlyProperty()),
                        new SeparatorMenuItem(),
                        compare,
                        new Command(
                                        "overlay-file",
                                        "Lay another file's run over this…",
                                        () -> dialogs.open(
                                                        "The network to compare with",
                                                        FileDialogs.Kind.of("Networks", "snn"))
                                                .ifPresent(controller.sideRuns()::overlay))
                                .menuItem(),
                        saveMoves.menuItem(),
                        new Command("check-accuracy", "Check accuracy", controller.sideRuns()::checkAccuracy)
                                .menuItem());
        return menu;
    }

    private static MenuItem checked(String text, BooleanProperty property) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.selectedProperty().bindBidirectional(property);
        return item;
    }
}
