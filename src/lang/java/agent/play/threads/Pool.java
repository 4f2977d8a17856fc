package ttt_analyze.play.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Stands in for {@code Executors}, and for each executor that it makes. Every job gets a thread of its own. */
public final class Pool extends AbstractExecutorService implements ScheduledExecutorService {
    private final List<Job<?>> jobs = new ArrayList<>();
    private int freeThreads;
    private boolean isShutdown;

    Pool(int threads) {
        freeThreads = threads;
    }

    public static ExecutorService newSingleThreadExecutor() {
        return new Pool(1);
    }

    public static ExecutorService newFixedThreadPool(int threads) {
        return new Pool(threads);
    }

    public static ExecutorService newCachedThreadPool() {
        return new Pool(Integer.MAX_VALUE);
    }

    public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
        return new Pool(1);
    }

    public static ScheduledExecutorService newScheduledThreadPool(int threads) {
        return new Pool(Math.max(threads, 1));
    }

    /** Takes milliseconds. */
    <T> Job<T> add(Job<T> job, long delay, long period) {
        if (isShutdown) throw new RejectedExecutionException();
        Scheduler scheduler = Scheduler.doubted();
        job.due = scheduler.now() + delay;
        job.period = period;
        jobs.add(job);
        scheduler.start(() -> {
            while (!job.isDone()) {
                if (job.due > scheduler.now()) scheduler.block(job::isDone, job.due - scheduler.now());
                scheduler.block(() -> freeThreads > 0, Scheduler.NEVER);
                freeThreads--;
                job.run();
                freeThreads++;
            }
            jobs.remove(job);
        });
        return job;
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> work) {
        return new Job<>(work);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable work, T result) {
        return new Job<>(Executors.callable(work, result));
    }

    @Override
    public void execute(Runnable work) {
        schedule(work, 0, TimeUnit.MILLISECONDS);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable work, long delay, TimeUnit unit) {
        return schedule(Executors.callable(work), delay, unit);
    }

    @Override
    public <T> ScheduledFuture<T> schedule(Callable<T> work, long delay, TimeUnit unit) {
        return add(new Job<>(work), unit.toMillis(delay), 0);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable work, long delay, long period, TimeUnit unit) {
        return add(new Job<>(Executors.callable(work)), unit.toMillis(delay), Math.max(unit.toMillis(period), 1));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable work, long delay, long period, TimeUnit unit) {
        return scheduleAtFixedRate(work, delay, period, unit);
    }

    @Override
    public void shutdown() {
        isShutdown = true;
        for (Job<?> job : jobs) if (job.isPeriodic()) job.cancel(false);
    }

    @Override
    public List<Runnable> shutdownNow() {
        isShutdown = true;
        for (Job<?> job : jobs) job.cancel(false);
        return new ArrayList<>();
    }

    @Override
    public boolean isShutdown() {
        return isShutdown;
    }

    @Override
    public boolean isTerminated() {
        return isShutdown && jobs.isEmpty();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return Scheduler.get().await(this::isTerminated, unit.toMillis(timeout));
    }
}
