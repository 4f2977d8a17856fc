package ttt_analyze.play.threads;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** Stands in for {@code synchronized}, {@code wait} and {@code notify}. A real lock would block the scheduler. */
public final class Monitors {
    private static final class Monitor {
        final Deque<Scheduler.Task> waiting = new ArrayDeque<>();
        Scheduler.Task owner;
        int holds;

        void take(int count) {
            Scheduler scheduler = Scheduler.current;
            if (holds > 0 && owner != scheduler.running) Scheduler.doubted().block(() -> holds == 0, Scheduler.NEVER);
            owner = scheduler.running;
            holds += count;
        }
    }

    private final Map<Object, Monitor> all = new IdentityHashMap<>();

    Monitors() {}

    private static Monitor of(Object object) {
        return Scheduler.get().monitors.all.computeIfAbsent(Objects.requireNonNull(object), key -> new Monitor());
    }

    private static Monitor held(Object object) {
        Monitor monitor = of(object);
        if (monitor.holds == 0 || monitor.owner != Scheduler.current.running) throw new IllegalMonitorStateException();
        return monitor;
    }

    public static void enter(Object object) {
        if (Scheduler.current != null) of(object).take(1);
    }

    public static void exit(Object object) {
        if (Scheduler.current != null) of(object).holds--;
    }

    public static void wait(Object object) throws InterruptedException {
        wait(object, 0);
    }

    public static void wait(Object object, long timeout) throws InterruptedException {
        Monitor monitor = held(object);
        Scheduler scheduler = Scheduler.doubted();
        Scheduler.Task task = scheduler.running;
        int holds = monitor.holds;
        monitor.holds = 0;
        monitor.waiting.add(task);
        try {
            scheduler.await(() -> !monitor.waiting.contains(task), timeout == 0 ? Scheduler.NEVER : timeout);
        } finally {
            monitor.waiting.remove(task);
            monitor.take(holds);
        }
    }

    public static void notify(Object object) {
        held(object).waiting.poll();
    }

    public static void notifyAll(Object object) {
        held(object).waiting.clear();
    }
}
