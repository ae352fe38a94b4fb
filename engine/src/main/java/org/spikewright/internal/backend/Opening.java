package org.spikewright.internal.backend;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.spikewright.internal.device.Hardware;
import org.spikewright.internal.device.Host;
import org.spikewright.internal.model.Device;

/** Finds the hardware and opens the cards that a run will use, while its file is checked and planned. */
public final class Opening {
    private final CompletableFuture<Hardware> detected = CompletableFuture.supplyAsync(Backends::detect);
    private final CompletableFuture<?> classes =
            CompletableFuture.runAsync(() -> Backends.of(Device.gpu(0)).loadClasses());
    private final CompletableFuture<Hardware> opened;

    /** Takes the cards that it is pinned to. With none, a card is opened only where there is no other to choose. */
    public Opening(List<Device> pinned) {
        opened = detected.thenApplyAsync(hardware -> open(hardware, pinned));
    }

    private static Hardware open(Hardware detected, List<Device> pinned) {
        Hardware hardware = detected;
        List<Device> cards = detected.gpus().stream().map(Host::device).toList();
        for (Device device : pinned.isEmpty() && cards.size() == 1 ? cards : pinned) {
            Host host = hardware.hostOf(device);
            if (host.isGpu()) {
                hardware = hardware.with(Backends.measure(host));
            }
        }
        return hardware;
    }

    /** Waits only until the cards are listed, as {@link Backends#planRun} can begin before they are open. */
    public Hardware hardware() {
        return opened.getNow(detected.join());
    }

    /** Waits for the cards. The process must not end while the driver is starting. */
    public void await() {
        opened.join();
        classes.join();
    }
}
