package ttt_analyze.play.threads;

import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import ttt_analyze.play.Frontend;

/** The other ways in which a thread waits: at a latch, a semaphore or a queue, or by going round a loop. */
public final class Waits {
    /** A loop that counts nothing and draws no dice is taken to wait once it has gone round so often. */
    private static final int ROUNDS_OF_A_WAIT = 20_000;
    /** From then on it sleeps for so many milliseconds after so many rounds. */
    private static final int PAUSE = 60, ROUNDS_TO_A_PAUSE = 10;

    /** For each such loop, its rounds since the game last drew, and the number of draws at that time. */
    private static long[] rounds = {}, draws = {};

    private Waits() {}

    public static void enterLoop(int loop) {
        if (loop >= rounds.length) {
            rounds = Arrays.copyOf(rounds, loop + 1);
            draws = Arrays.copyOf(draws, loop + 1);
        }
        rounds[loop] = 0;
        draws[loop] = Frontend.draws();
    }

    public static void goRound(int loop) {
        if (draws[loop] != Frontend.draws()) enterLoop(loop);
        if (++rounds[loop] < ROUNDS_OF_A_WAIT || rounds[loop] % ROUNDS_TO_A_PAUSE != 0) return;
        if (Scheduler.current != null && Scheduler.current.hasThreads()) Scheduler.current.block(() -> false, PAUSE);
    }

    public static void await(Object latch) throws InterruptedException {
        Scheduler.doubted().await(() -> ((CountDownLatch) latch).getCount() == 0, Scheduler.NEVER);
    }

    public static void acquire(Object semaphore) throws InterruptedException {
        Scheduler.doubted().await(() -> ((Semaphore) semaphore).availablePermits() > 0, Scheduler.NEVER);
        ((Semaphore) semaphore).acquire();
    }

    public static Object take(Object queue) throws InterruptedException {
        Scheduler.doubted().await(() -> !((BlockingQueue<?>) queue).isEmpty(), Scheduler.NEVER);
        return ((BlockingQueue<?>) queue).remove();
    }

    @SuppressWarnings("unchecked")
    public static void put(Object queue, Object item) throws InterruptedException {
        Scheduler.doubted().await(() -> ((BlockingQueue<?>) queue).remainingCapacity() > 0, Scheduler.NEVER);
        ((BlockingQueue<Object>) queue).add(item);
    }

    public static void yield() {}
}
