package ttt_analyze.play.threads;

import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work for a {@link Pool}, and its result. */
public class Job<T> extends FutureTask<T> implements RunnableScheduledFuture<T> {
    /** On the scheduler's clock. The period is 0 for a job that runs once. */
    long due, period;

    public Job(Callable<T> work) {
        super(work);
    }

    @Override
    public void run() {
        if (!isPeriodic()) super.run();
        else if (runAndReset()) due = Scheduler.get().now() + period;
    }

    /** An error is no result: it may be what stops the game. */
    @Override
    protected void setException(Throwable thrown) {
        super.setException(thrown);
        if (thrown instanceof Error && !(thrown instanceof StackOverflowError)) throw (Error) thrown;
    }

    /** The real thread must not be interrupted. */
    @Override
    public boolean cancel(boolean interrupts) {
        return super.cancel(false);
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        Scheduler.get().await(this::isDone, Scheduler.NEVER);
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!Scheduler.get().await(this::isDone, unit.toMillis(timeout))) throw new TimeoutException();
        return super.get();
    }

    @Override
    public boolean isPeriodic() {
        return period > 0;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(due - Scheduler.get().now(), TimeUnit.MILLISECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        return Long.compare(due, ((Job<?>) other).due);
    }
}
