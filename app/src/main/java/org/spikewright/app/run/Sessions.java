package org.spikewright.app.run;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;
import org.spikewright.NetworkException;
import org.spikewright.internal.partition.Plan;

/** Holds the window's one session. It brings its news to the window's thread, and drops those of replaced sessions. */
final class Sessions {
    /** Hears of the present session, on the window's thread. */
    interface News {
        /** Takes over the results. */
        void ready(Plan made, Results recorded);

        void changed();

        void failed(Throwable cause, boolean onGpu);

        void refused(NetworkException cause);

        void reachedDiskBudget(long bytes);
    }

    private final Executor window;
    private final News news;
    private final Session.Listener listener = new Listening();
    private final ReadOnlyObjectWrapper<Status> status = new ReadOnlyObjectWrapper<>(Status.IDLE);
    private final ReadOnlyObjectWrapper<RunState> state = new ReadOnlyObjectWrapper<>(RunState.IDLE);
    private @Nullable Session session;
    private CompletableFuture<Void> freed = CompletableFuture.completedFuture(null);
    private boolean ready;

    Sessions(Executor window, News news) {
        this.window = window;
        this.news = news;
    }

    /** Replaces the session. The new one takes its first commands, and sets up once the old one's devices are free. */
    void begin(Session.Order order, Consumer<Session> commands) {
        end();
        Session next = new Session(order, freed, listener);
        session = next;
        ready = false;
        commands.accept(next);
        show(next.status());
        next.start();
    }

    void end() {
        if (session != null) {
            freed = session.close();
            session = null;
        }
    }

    void showIdle() {
        show(Status.IDLE);
    }

    /** Gives up a set-up that is under way. */
    void cancelSetUp() {
        if (session != null && !ready) {
            end();
            showIdle();
        }
    }

    /** Waits a moment for the devices of the ended sessions to be freed. */
    void awaitFreed() {
        freed.copy().completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
    }

    Optional<Session> live() {
        return Optional.ofNullable(session).filter(live -> live.status().state() != RunState.FAILED);
    }

    /** Whether the session's results have arrived. Its status is not shown before them. */
    boolean isReady() {
        return ready;
    }

    boolean hasFinished() {
        return state.get() == RunState.FINISHED;
    }

    ReadOnlyObjectProperty<Status> statusProperty() {
        return status.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<RunState> stateProperty() {
        return state.getReadOnlyProperty();
    }

    private void show(Status next) {
        status.set(next);
        state.set(next.state());
        news.changed();
    }

    /** While set-up goes on, only its progress changes, and the plots need not hear of that. */
    private void follow(Status next) {
        if (next.state() == RunState.SETTING_UP && state.get() == RunState.SETTING_UP) {
            status.set(next);
        } else {
            show(next);
        }
    }

    private final class Listening implements Session.Listener {
        private final AtomicBoolean posted = new AtomicBoolean();

        @Override
        public void ready(Session from, Plan made, Results recorded) {
            window.execute(() -> {
                if (from.equals(session)) {
                    news.ready(made, recorded);
                    ready = true;
                    show(from.status());
                } else {
                    recorded.release();
                }
            });
        }

        @Override
        public void changed(Session from) {
            if (!posted.getAndSet(true)) {
                window.execute(() -> {
                    posted.set(false);
                    Optional.ofNullable(session)
                            .map(Session::status)
                            .filter(now -> ready || now.state() == RunState.SETTING_UP)
                            .ifPresent(Sessions.this::follow);
                });
            }
        }

        @Override
        public void failed(Session from, Throwable cause, boolean onGpu) {
            window.execute(() -> {
                if (from.equals(session)) {
                    show(cause instanceof NetworkException ? Status.IDLE : from.status());
                    end();
                    news.failed(cause, onGpu);
                }
            });
        }

        @Override
        public void refused(NetworkException cause) {
            window.execute(() -> news.refused(cause));
        }

        @Override
        public void reachedDiskBudget(Session from, long bytes) {
            window.execute(() -> news.reachedDiskBudget(bytes));
        }
    }
}
