package ttt_analyze.play.threads;

import java.util.concurrent.Executors;

/** Stands in for {@code java.util.Timer}. */
public class TaskTimer {
    /** Stands in for {@code TimerTask}. */
    public abstract static class Task implements Runnable {
        private final Job<?> job = new Job<>(Executors.callable(this));

        protected Task() {}

        public boolean cancel() {
            return job.cancel(false);
        }
    }

    private final Pool thread = new Pool(1);

    public TaskTimer() {}

    public TaskTimer(boolean isDaemon) {}

    public TaskTimer(String name) {}

    public TaskTimer(String name, boolean isDaemon) {}

    public void schedule(Task task, long delay) {
        schedule(task, delay, 0);
    }

    public void schedule(Task task, long delay, long period) {
        if (thread.isShutdown()) throw new IllegalStateException("Timer already cancelled.");
        thread.add(task.job, delay, period);
    }

    public void scheduleAtFixedRate(Task task, long delay, long period) {
        schedule(task, delay, period);
    }

    public void cancel() {
        thread.shutdownNow();
    }

    public int purge() {
        return 0;
    }
}
