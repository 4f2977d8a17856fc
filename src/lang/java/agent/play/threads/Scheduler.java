package ttt_analyze.play.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import ttt_analyze.play.Clock;
import ttt_analyze.play.Control;
import ttt_analyze.play.Frontend;
import ttt_analyze.play.Game;
import ttt_analyze.play.Stretch;

/**
 * The threads and the clock of one run of a game. One thread runs at a time, until it waits or ends, and time passes
 * only when none can run. The agent's own thread, the host, stands for that of Swing's events and gives out the turns.
 */
public final class Scheduler {
    public static final long NEVER = Long.MAX_VALUE;

    /** In milliseconds. Windows rounds a sleep up to this too. */
    private static final long LEAST_SLEEP = 15;
    private static final Executor CARRIERS = java.util.concurrent.Executors.newCachedThreadPool();

    /** Null at the console. */
    static Scheduler current;

    /** A checkpoint leaves it as it is. */
    @SuppressWarnings("serial")
    private static final class Turn extends Semaphore {
        Turn() {
            super(0);
        }
    }

    /** A thread of the game's, and what it waits for. */
    public static final class Task {
        private final Turn turn = new Turn();
        private BooleanSupplier condition = () -> true;
        private long due = NEVER;
        GameThread thread;
        boolean isInterrupted;
    }

    final Monitors monitors = new Monitors();
    private final Task host = new Task();
    /** Those that have not ended, but for the host, in the order of their next turns. */
    private final List<Task> tasks = new ArrayList<>();
    private final Executor guard;
    Task running = host;
    private long now;
    /** What has ended a thread, and must end the game. */
    private Error failure;

    /** {@code guard} runs the body of each thread, and deals with its exceptions. */
    public Scheduler(Executor guard) {
        this.guard = guard;
        takeOver();
    }

    public void takeOver() {
        current = this;
    }

    public static Scheduler get() {
        if (current == null) throw Frontend.unmodelled("threads at the console");
        return current;
    }

    /** We play one of the orders in which threads can run. */
    static Scheduler doubted() {
        Game.doubt("it has threads, which could take their turns in another order");
        return get();
    }

    /** In milliseconds. */
    public long now() {
        return now;
    }

    public boolean isOnHost() {
        return running == host;
    }

    public boolean hasThreads() {
        return !tasks.isEmpty();
    }

    boolean isAlive(Task task) {
        return task == host || tasks.contains(task);
    }

    /** It takes its first turn later. */
    public Task start(Runnable body) {
        Task task = new Task();
        tasks.add(task);
        CARRIERS.execute(() -> {
            task.turn.acquireUninterruptibly();
            try {
                Control.poll();
                guard.execute(body);
            } catch (Error fatal) {
                failure = fatal;
            } finally {
                tasks.remove(task);
                host.turn.release();
            }
        });
        return task;
    }

    /** Gives a turn to the thread that has been ready for longest. Whether there was one. */
    public boolean runNext() {
        Task next = tasks.stream().filter(this::isReady).findFirst().orElse(null);
        if (next == null) return false;
        run(next);
        Control.poll();
        if (failure != null) throw failure;
        return true;
    }

    private boolean isReady(Task task) {
        return task.due <= now || task.condition.getAsBoolean();
    }

    private void run(Task task) {
        tasks.remove(task);
        tasks.add(running = task);
        task.turn.release();
        host.turn.acquireUninterruptibly();
        running = host;
    }

    /** The game must have been stopped, so that each thread ends as it wakes. */
    public void unwind() {
        while (hasThreads()) run(tasks.get(0));
    }

    /** When the first sleep ends. */
    public long nextDue() {
        return tasks.stream().mapToLong(task -> task.due).min().orElse(NEVER);
    }

    public void advanceTo(long time) {
        Clock.skip(time - now);
        now = time;
    }

    public void sleep(long milliseconds) throws InterruptedException {
        await(() -> false, milliseconds);
    }

    /** Waits for at most so many milliseconds, unless the thread is interrupted. Whether the condition holds. */
    public boolean await(BooleanSupplier condition, long timeout) throws InterruptedException {
        Task task = running;
        block(() -> task.isInterrupted || condition.getAsBoolean(), timeout);
        if (GameThread.interrupted()) throw new InterruptedException();
        return condition.getAsBoolean();
    }

    /** Likewise, whatever interrupts it. */
    public void block(BooleanSupplier condition, long timeout) {
        Stretch.end();
        Task task = running;
        task.condition = condition;
        task.due = timeout > NEVER / 2 ? NEVER : now + Math.max(timeout, LEAST_SLEEP);
        while (!isReady(task)) {
            if (task != host) {
                host.turn.release();
                task.turn.acquireUninterruptibly();
            } else if (!runNext()) {
                long next = Math.min(nextDue(), host.due);
                if (next == NEVER) throw Frontend.unmodelled("threads that wait for each other");
                advanceTo(next);
            }
            Control.poll();
        }
        task.condition = () -> true;
    }
}
