package ttt_analyze.play;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A sleep returns at once, and the clocks jump ahead by as much. */
public final class Clock {
    private static long skippedMilliseconds;

    private Clock() {}

    public static void skip(long milliseconds) {
        skippedMilliseconds += milliseconds;
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        Control.poll();
        Frontend.current.sleep(Math.max(milliseconds, 0));
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static void sleep(Object unit, long count) throws InterruptedException {
        sleep(((TimeUnit) unit).toMillis(count));
    }

    /** Takes a duration, or the arguments of {@code Kit.sleep}. */
    public static void sleep(Object span) throws InterruptedException {
        Object first = span instanceof Object[] ? ((Object[]) span)[0] : span;
        if (first instanceof Number) sleep(((Number) first).longValue());
        if (first instanceof Duration) sleep(((Duration) first).toMillis());
    }

    public static long currentTimeMillis() {
        return System.currentTimeMillis() + skippedMilliseconds;
    }

    public static long nanoTime() {
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(skippedMilliseconds);
    }

    /** For a time that decides nothing, and would only keep equal states apart. */
    public static long stopped() {
        return 0;
    }
}
