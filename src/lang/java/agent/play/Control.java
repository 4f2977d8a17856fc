package ttt_analyze.play;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** Stops a game. Each of its loops polls, and so does each of its handlers, which therefore cannot catch the stop. */
public final class Control {
    enum Reason {
        EXITED("exited"), TIMED_OUT("timed_out"), FLOODED("flooded"), LEFT(null);

        /** As the protocol has it. */
        final String end;

        Reason(String end) {
            this.end = end;
        }
    }

    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop() {
            super(null, null, false, false);
        }
    }

    /** A time-out that comes this soon after a line was meant for the line before. */
    private static final long LEAST_NANOSECONDS = 20_000_000;

    private static final Stop STOP = new Stop();
    private static volatile Reason reason;
    private static volatile long watchedSince;

    private Control() {}

    /** Without the signal, a game that hangs costs a new agent. */
    static void listenForTimeOuts() {
        InvocationHandler onSignal = (proxy, method, arguments) -> {
            if (System.nanoTime() - watchedSince > LEAST_NANOSECONDS) stopSoon(Reason.TIMED_OUT);
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal"), handler = Class.forName("sun.misc.SignalHandler");
            Object listener =
                    Proxy.newProxyInstance(Control.class.getClassLoader(), new Class<?>[] {handler}, onSignal);
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("URG"), listener);
        } catch (ReflectiveOperationException absent) {
            // As on Windows.
        }
    }

    static void startWatch() {
        watchedSince = System.nanoTime();
    }

    static void reset() {
        startWatch();
        reason = null;
    }

    /** Null while the game may go on. */
    static Reason reason() {
        return reason;
    }

    /** At its next poll. */
    static synchronized void stopSoon(Reason why) {
        if (reason == null) reason = why;
    }

    static synchronized void stop(Reason why) {
        reason = why;
        throw STOP;
    }

    public static void poll() {
        if (reason != null) throw STOP;
    }

    public static void exit(int status) {
        poll();
        Frontend.current.beforeExit();
        stop(Reason.EXITED);
    }

    public static void exit(Object runtime, int status) {
        exit(status);
    }

    public static void halt(Object runtime, int status) {
        exit(status);
    }

    public static void gc() {}

    public static void gc(Object runtime) {}
}
