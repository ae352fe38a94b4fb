package org.spikewright.internal.backend.cuda;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Brings the outcome of work on another thread back to the run's own. */
final class Futures {
    private Futures() {}

    /** Waits for the work. Its failure is thrown unwrapped, as callers catch those by their class. */
    static <T extends @Nullable Object> T result(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(e.getCause());
        }
    }
}
