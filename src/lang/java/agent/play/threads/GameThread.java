package ttt_analyze.play.threads;

/** Stands in for {@code Thread}. */
public class GameThread implements Runnable {
    private final Runnable body;
    private String name;
    /** Null until it is started. */
    private Scheduler.Task task;

    public GameThread() {
        this(null, "Thread");
    }

    public GameThread(String name) {
        this(null, name);
    }

    public GameThread(Runnable body) {
        this(body, "Thread");
    }

    public GameThread(Runnable body, String name) {
        this.body = body;
        this.name = name;
    }

    public static GameThread currentThread() {
        if (Scheduler.current == null) return new GameThread("main");
        Scheduler.Task task = Scheduler.current.running;
        if (task.thread == null) (task.thread = new GameThread("main")).task = task;
        return task.thread;
    }

    public static boolean interrupted() {
        Scheduler.Task task = Scheduler.get().running;
        boolean wasInterrupted = task.isInterrupted;
        task.isInterrupted = false;
        return wasInterrupted;
    }

    @Override
    public void run() {
        if (body != null) body.run();
    }

    public void start() {
        if (task != null) throw new IllegalThreadStateException();
        task = Scheduler.doubted().start(this);
        task.thread = this;
    }

    public boolean isAlive() {
        return Scheduler.get().isAlive(task);
    }

    public void join() throws InterruptedException {
        join(0);
    }

    public void join(long timeout) throws InterruptedException {
        Scheduler.get().await(() -> !isAlive(), timeout == 0 ? Scheduler.NEVER : timeout);
    }

    public void interrupt() {
        if (task != null) task.isInterrupted = true;
    }

    public boolean isInterrupted() {
        return task != null && task.isInterrupted;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public void setDaemon(boolean isDaemon) {}

    public void setPriority(int priority) {}
}
