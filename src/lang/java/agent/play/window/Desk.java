package ttt_analyze.play.window;

import java.awt.EventQueue;
import java.awt.HeadlessException;
import java.awt.Toolkit;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import ttt_analyze.play.Control;
import ttt_analyze.play.Frontend;
import ttt_analyze.play.threads.Scheduler;

/** The user at the windows of one run of a game, and its queue of events. See driver/app/window/wire.rs. */
public final class Desk extends Frontend implements Executor {
    /**
     * In milliseconds on the game's clock: how long it is watched for an answer, on a new screen, and after an answer.
     */
    private static final long PATIENCE = 10_000, TIME_TO_OPEN = 4_000, LINGER = 3_000, FRAME = 60;
    /** A thread that sleeps this often after one order waits for the next. Until then its sleeps cost no patience. */
    private static final int SLEEPS_OF_A_WAIT = 20;

    final Drawings drawings = new Drawings();
    final Windows windows = new Windows(drawings);
    final Deque<Runnable> events = new ArrayDeque<>();
    final List<Timer> timers = new ArrayList<>();

    private final Scheduler scheduler = new Scheduler(this::dispatch);
    private long until = TIME_TO_OPEN;
    private Watch watch = new Watch(new ArrayList<>());
    private int sleeps, stepsLeft, openDialogs;
    private boolean isRestless, isTakingOrders;
    private Throwable crash;
    private String error, words = "", answer;
    /** The ways out of the dialog that is open. */
    private List<Offer> answers = new ArrayList<>();
    private final List<Offer> named = new ArrayList<>();

    /** Without a desk, the console is being played, and a window ends the game. */
    static Desk get() {
        if (!(current instanceof Desk)) Control.exit(0);
        return (Desk) current;
    }

    /** Runs the agent on Swing's own thread, so that nothing runs beside it. */
    @Override
    public void execute(Runnable agent) {
        current = this;
        try {
            EventQueue.invokeAndWait(() -> {
                Drawings.noteRepaints();
                agent.run();
            });
        } catch (InterruptedException | InvocationTargetException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    protected Frontend afresh() {
        scheduler.unwind();
        Disk.restore();
        discardRealEvents();
        return new Desk();
    }

    /** Swing posts some of its own chores, which would keep every earlier run in memory. */
    private static void discardRealEvents() {
        EventQueue queue = Toolkit.getDefaultToolkit().getSystemEventQueue();
        try {
            while (queue.peekEvent() != null) queue.getNextEvent();
        } catch (InterruptedException never) {
            throw new AssertionError(never);
        }
    }

    @Override
    protected void play(Main main) throws Throwable {
        // A checkpoint has brought it here.
        if (isTakingOrders) takeOrders();
        else scheduler.start(() -> run(main));
        while (scheduler.hasThreads() || !windows.open.isEmpty() || !events.isEmpty() || !timers.isEmpty()) {
            idle();
            if (crash != null) throw crash;
        }
    }

    /** An exception ends only its own thread, if a window is open. */
    private void run(Main main) {
        try {
            main.call();
        } catch (Throwable thrown) {
            if (windows.open.isEmpty()) crash = thrown;
            else noteError(thrown);
        }
    }

    @Override
    protected boolean isAtRest() {
        return isTakingOrders && openDialogs == 0 && !scheduler.hasThreads();
    }

    @Override
    protected boolean canBeRestored() {
        return Disk.isUntouched();
    }

    @Override
    protected void takeOver() {
        super.takeOver();
        scheduler.takeOver();
    }

    @Override
    protected void beforeExit() {
        takeFrame();
        showOutcome();
    }

    @Override
    protected void sleep(long milliseconds) throws InterruptedException {
        takeFrame();
        if (scheduler.isOnHost() || ++sleeps < SLEEPS_OF_A_WAIT) until += Math.min(milliseconds, PATIENCE);
        scheduler.sleep(milliseconds);
    }

    @Override
    protected boolean isConsole() {
        return false;
    }

    void show(Window window) {
        windows.show(window);
        until = Math.max(until, scheduler.now() + LINGER);
    }

    void hide(Window window) {
        takeFrame();
        windows.open.values().remove(window);
    }

    /** A dialog holds up its own thread, and no event. */
    void awaitUser(BooleanSupplier hasAnswered) {
        if (!scheduler.isOnHost()) scheduler.block(hasAnswered, Scheduler.NEVER);
        openDialogs++;
        while (!hasAnswered.getAsBoolean()) idle();
        openDialogs--;
    }

    void tell(String message) {
        takeFrame();
        words = message;
    }

    /** Waits for one of the options, or for any text if there are none. */
    String ask(String question, List<String> options) {
        tell(question);
        List<Offer> offers = new ArrayList<>();
        String reminder = " (" + question.substring(Math.max(question.length() - 60, 0)) + ")";
        for (String it : options)
            offers.add(new Offer("answer", it, it + reminder, question, true, null, text -> answer = it));
        if (options.isEmpty())
            offers.add(new Offer("field", "input", question, question, true, null, text -> answer = text));
        answers = offers;
        answer = null;
        awaitUser(() -> answer != null);
        answers = new ArrayList<>();
        return answer;
    }

    /** Takes one step: an event, a thread's turn, a moment's wait, or the next order. */
    private void idle() {
        Control.poll();
        takeFrame();
        if (!events.isEmpty()) {
            dispatch(events.remove());
        } else if (!scheduler.runNext() && (!answers.isEmpty() || !passTime())) {
            showOutcome();
            takeOrders();
        }
    }

    /** Until one of them is for the game. */
    private void takeOrders() {
        // These would only keep equal states apart.
        watch.expectNothing();
        until = sleeps = 0;
        isTakingOrders = true;
        while (!obey(nextOrder())) Control.poll();
        isTakingOrders = false;
    }

    /** Swing plays on after an exception. */
    void dispatch(Runnable event) {
        try {
            event.run();
        } catch (RuntimeException | StackOverflowError thrown) {
            noteError(thrown);
        }
    }

    private void noteError(Throwable thrown) {
        Control.poll();
        if (thrown instanceof HeadlessException) throw unmodelled("a part of AWT that needs a display");
        if (error == null) error = describe(thrown);
    }

    /** Whether there is anything to wait for, and time for it. */
    private boolean passTime() {
        long now = scheduler.now();
        long next = Math.min(scheduler.nextDue(), drawings.areStale() ? now + FRAME : Scheduler.NEVER);
        for (Timer timer : timers) next = Math.min(next, timer.due);
        isRestless = next != Scheduler.NEVER;
        if (!isRestless || now >= until) return false;
        scheduler.advanceTo(Math.max(Math.min(next, until), now + 1));
        for (Timer timer : timers) if (timer.due <= scheduler.now()) events.add(timer::fire);
        return true;
    }

    void takeFrame() {
        drawings.refresh(windows.open.values());
        if (!watch.lookAt(windows)) return;
        note("looks", watch.looks);
        if (watch.takeAnswer()) until = scheduler.now() + LINGER;
    }

    private void showOutcome() {
        boolean isAsking = !answers.isEmpty();
        note("outcome", object(
                "error", error,
                "words", words,
                "is_asking", isAsking,
                "is_restless", isRestless && !isAsking,
                "has_threads", scheduler.nextDue() != Scheduler.NEVER));
        error = null;
        words = "";
    }

    /** Whether the game has anything to do about it. */
    private boolean obey(Map<?, ?> order) {
        if (order.containsKey("watch")) {
            watch = new Watch((List<?>) order.get("watch"));
            takeFrame();
        } else if (order.containsKey("picture")) {
            byte[] file = windows.picture(watch.cells.get(0));
            note("picture", Arrays.asList("png", Base64.getEncoder().encodeToString(file)));
        } else if (order.containsKey("survey")) {
            note("survey", survey());
        } else {
            act(order);
            return true;
        }
        return false;
    }

    private void act(Map<?, ?> order) {
        boolean isPatient = order.containsKey("cell") || order.containsKey("wait");
        until = scheduler.now() + (isPatient ? PATIENCE : TIME_TO_OPEN);
        if (order.containsKey("cell") && answers.isEmpty()) {
            int cell = ((Number) order.get("cell")).intValue();
            watch.expectAnswerTo(cell);
            windows.click(watch.cells.get(cell));
        } else if (!isPatient) {
            String name = (String) order.get("named");
            Offer offer = stepsLeft > 0 ? null : Offer.meant(order, offers());
            if (offer == null) stepsLeft++;
            else if (name != null) named.add(offer);
            if (offer != null) events.add(() -> offer.work.accept(name != null ? name : (String) order.get("text")));
        }
    }

    private List<Offer> offers() {
        return answers.isEmpty() ? Offers.of(windows) : answers;
    }

    private Map<Object, Object> survey() {
        List<Object> controls = Offer.described(offers());
        Map<Object, Object> survey = answers.isEmpty() ? windows.plan() : object();
        String appearance = String.valueOf((windows.appearance() + controls).hashCode());
        survey.putAll(object("controls", controls, "named", Offer.described(named), "steps_left", stepsLeft));
        survey.putAll(object("is_asking", !answers.isEmpty(), "is_busy", isRestless, "appearance", appearance));
        return survey;
    }
}
