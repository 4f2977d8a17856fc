package ttt_analyze.play.window;

import java.awt.EventQueue;
import java.awt.HeadlessException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import ttt_analyze.play.Control;
import ttt_analyze.play.Frontend;

/** The user at the windows of one run of a game, and its queue of events. See driver/app/window/surface.rs. */
public final class Desk extends Frontend implements Executor {
    /**
     * In milliseconds on the game's clock: how long it is watched for an answer, on a new screen, and after an answer.
     */
    private static final long PATIENCE = 10_000, TIME_TO_OPEN = 4_000, LINGER = 3_000, FRAME = 60;
    /** A {@code main} that sleeps this often in a row is waiting for the user. */
    private static final int PAUSES_OF_A_WAIT = 50;

    final Windows windows = new Windows();
    final Deque<Runnable> events = new ArrayDeque<>();
    final List<Timer> timers = new ArrayList<>();
    long now;

    private long until = TIME_TO_OPEN;
    private List<Area> cells = new ArrayList<>();
    private List<List<List<String>>> looks, before;
    /** The cell that was clicked, until another has gained a figure. */
    private int unanswered = -1;
    private int depth, pauses, stepsLeft;
    private boolean isRestless;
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
                Windows.noteRepaints();
                agent.run();
            });
        } catch (InterruptedException | InvocationTargetException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    protected Frontend afresh() {
        return new Desk();
    }

    @Override
    protected void linger() {
        while (!windows.open.isEmpty() || !events.isEmpty() || !timers.isEmpty()) idle();
    }

    @Override
    protected void beforeExit() {
        takeFrame();
        showOutcome();
    }

    @Override
    protected void pause(long milliseconds) {
        takeFrame();
        if (depth > 0 || windows.open.isEmpty() || ++pauses < PAUSES_OF_A_WAIT) return;
        idle();
    }

    @Override
    protected String typedLine() {
        throw unmodelled("the console too");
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
        for (answer = null; answer == null; ) idle();
        answers = new ArrayList<>();
        return answer;
    }

    /** Takes one step: an event, a moment's wait, or the next order. */
    void idle() {
        Control.poll();
        takeFrame();
        if (!events.isEmpty()) {
            dispatch(events.remove());
        } else if (!answers.isEmpty() || now >= until || !passTime()) {
            showOutcome();
            while (!obey(nextOrder())) Control.poll();
        }
    }

    /** Swing plays on after an exception. */
    void dispatch(Runnable event) {
        depth++;
        try {
            event.run();
        } catch (HeadlessException lack) {
            throw unmodelled("a part of AWT that needs a display");
        } catch (RuntimeException | StackOverflowError thrown) {
            Control.poll();
            if (error == null) error = describe(thrown);
        } finally {
            depth--;
        }
    }

    private boolean passTime() {
        long next = Windows.isDirty || pauses >= PAUSES_OF_A_WAIT ? now + FRAME : Long.MAX_VALUE;
        for (Timer timer : timers) next = Math.min(next, timer.due);
        isRestless = next != Long.MAX_VALUE;
        if (!isRestless) return false;
        now = Math.max(Math.min(next, until), now + 1);
        for (Timer timer : new ArrayList<>(timers)) if (timer.due <= now) events.add(timer::fire);
        return true;
    }

    void takeFrame() {
        windows.paintIfDirty();
        if (cells.isEmpty()) return;
        List<List<List<String>>> seen = new ArrayList<>();
        for (Area cell : cells) seen.add(windows.look(cell));
        if (seen.equals(looks)) return;
        note("looks", looks = seen);
        for (int cell = 0; cell < seen.size() && unanswered >= 0; cell++) {
            List<String> gained = shapes(seen.get(cell));
            shapes(before.get(cell)).forEach(gained::remove);
            if (cell == unanswered || gained.isEmpty()) continue;
            unanswered = -1;
            until = now + LINGER;
        }
    }

    private static List<String> shapes(List<List<String>> look) {
        List<String> shapes = new ArrayList<>();
        for (List<String> figure : look) shapes.add(figure.get(0));
        return shapes;
    }

    private void showOutcome() {
        boolean isAsking = !answers.isEmpty();
        note("outcome",
                object("error", error, "words", words, "is_asking", isAsking, "is_restless", isRestless && !isAsking));
        error = null;
        words = "";
    }

    /** Whether the game has anything to do about it. */
    private boolean obey(Map<?, ?> order) {
        if (order.containsKey("watch")) {
            cells = new ArrayList<>();
            for (Object cell : (List<?>) order.get("watch")) cells.add(Area.of((List<?>) cell));
            looks = null;
            takeFrame();
        } else if (order.containsKey("picture")) {
            note("picture", Arrays.asList("png", Base64.getEncoder().encodeToString(windows.picture(cells.get(0)))));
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
        until = now + (isPatient ? PATIENCE : TIME_TO_OPEN);
        unanswered = -1;
        if (order.containsKey("cell") && answers.isEmpty()) {
            before = looks;
            unanswered = ((Number) order.get("cell")).intValue();
            windows.click(cells.get(unanswered));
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
