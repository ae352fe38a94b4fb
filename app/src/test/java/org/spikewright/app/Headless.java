package org.spikewright.app;

import java.util.Map;

/** JavaFX without a display and in software rendering, for what is started outside the build, which sets this itself. */
public final class Headless {
    private Headless() {}

    /** Comes before JavaFX starts. A property that is set already stays. */
    public static void useScreen(int widthPx, int heightPx) {
        Map.ofEntries(
                        Map.entry("testfx.robot", "glass"),
                        Map.entry("testfx.headless", "true"),
                        Map.entry("glass.platform", "Monocle"),
                        Map.entry("monocle.platform", "Headless"),
                        Map.entry("prism.order", "sw"),
                        Map.entry("java.awt.headless", "true"),
                        Map.entry("headless.geometry", widthPx + "x" + heightPx + "-32"))
                .forEach(System.getProperties()::putIfAbsent);
    }
}
