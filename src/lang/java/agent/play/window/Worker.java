package ttt_analyze.play.window;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ttt_analyze.play.threads.GameThread;
import ttt_analyze.play.threads.Job;

/** Stands in for {@code SwingWorker}. */
public abstract class Worker implements RunnableFuture<Object> {
    private final Job<Object> job = new Job<Object>(this::doInBackground) {
        @Override
        protected void done() {
            Utilities.invokeLater((Runnable) Worker.this::done);
        }
    };

    public Worker() {}

    protected abstract Object doInBackground() throws Exception;

    protected void process(List<Object> chunks) {}

    protected void done() {}

    protected void publish(Object... chunks) {
        Utilities.invokeLater((Runnable) () -> process(Arrays.asList(chunks)));
    }

    public void execute() {
        new GameThread(job).start();
    }

    @Override
    public void run() {
        job.run();
    }

    @Override
    public boolean cancel(boolean interrupts) {
        return job.cancel(interrupts);
    }

    @Override
    public boolean isCancelled() {
        return job.isCancelled();
    }

    @Override
    public boolean isDone() {
        return job.isDone();
    }

    @Override
    public Object get() throws InterruptedException, ExecutionException {
        return job.get();
    }

    @Override
    public Object get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return job.get(timeout, unit);
    }
}
