package ttt_analyze.play;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs a game from one wait for input to the next. To go back to an earlier moment it unwinds the game's stack,
 * restores the nearest checkpoint, and plays the turns since then again in silence.
 */
public final class Console {
    /** The end of a turn. */
    private static final class Moment {
        Request request;
        String state;
        /** Null if none could be taken. */
        Checkpoint checkpoint;
    }

    /** Those of the present line of play. */
    private static final List<Moment> MOMENTS = new ArrayList<>();
    /** The turns that are still to be played again, and then the one that is asked for. */
    private static final Deque<Request> AHEAD = new ArrayDeque<>();

    private static Request asked;
    /** Null while a checkpoint is being resumed. */
    private static Request playing;
    private static int typedLines;
    private static long typedAt;
    /** The reader of a call that may be about to wait, as it was before that call. */
    private static Snapshot readerBefore;
    private static Object[] readerRoots;

    private Console() {}

    static void serve(Classes classes, String mainClass) {
        asked = Messages.receive();
        while (true) {
            Object end = "exited";
            try {
                goBack(classes, mainClass);
                Frontend.current.play(Game.current::callMain);
            } catch (Throwable thrown) {
                if (Control.reason() == null) end = Json.object("crashed", Crash.describe(thrown));
            }
            if (Control.reason() == Control.Reason.LEFT) continue;
            if (Control.reason() != null) end = Control.reason().end;
            reply(end, "", null);
        }
    }

    private static void goBack(Classes classes, String mainClass) throws Throwable {
        Control.stopSoon(Control.Reason.LEFT);
        Frontend.current = Frontend.current.afresh();
        Control.reset();
        Screen.clear();
        MOMENTS.subList(asked.from, MOMENTS.size()).clear();
        AHEAD.clear();
        AHEAD.add(asked);
        playing = null;
        readerBefore = null;
        for (int place = MOMENTS.size() - 1; place >= 0; place--) {
            Moment moment = MOMENTS.get(place);
            if (moment.checkpoint != null && moment.checkpoint.isValid()) {
                moment.checkpoint.restore();
                return;
            }
            AHEAD.addFirst(moment.request);
        }
        startTurn(AHEAD.remove());
        Game.start(classes, mainClass);
    }

    private static void startTurn(Request request) {
        playing = request;
        typedLines = 0;
        typedAt = 0;
        Dice.current = new Dice(request.dice);
        Screen.clear();
        Screen.limit = request.maxBytes;
    }

    /** How many lines the game has taken in this turn. */
    static int typedLines() {
        return typedLines;
    }

    /** A call cannot be resumed halfway, so a checkpoint must hold its reader as it is now. */
    public static void beforeRead() {
        readerBefore = null;
        if (playing != asked || typedLines < asked.lines.size() || !Frames.areComplete()) return;
        readerRoots = new Object[] {Frames.operands(), Game.current.keyboard};
        readerBefore = Snapshot.of(readerRoots);
        Frames.mark();
    }

    /** The user's next line. It ends the turn if there is none, and may then unwind the game. */
    static String readLine() {
        Control.poll();
        while (playing == null || typedLines == playing.lines.size()) {
            if (AHEAD.isEmpty()) await();
            else startTurn(AHEAD.remove());
        }
        readerBefore = null;
        if (playing == asked) {
            Screen.queueOutput();
            Messages.send("typed", null);
            Control.startWatch();
        }
        typedAt = System.nanoTime();
        return (String) playing.lines.get(typedLines++);
    }

    private static void await() {
        long waitsAt = System.nanoTime();
        boolean isAtRest = Frontend.current.isAtRest();
        // A handler that has thrown has left its shadow behind.
        if (isAtRest) Frames.leave(0);
        Snapshot readerNow = readerBefore != null && Frames.isAtMark() ? Snapshot.of(readerRoots) : null;
        Checkpoint checkpoint = null;
        String state = null;
        if (readerNow != null || isAtRest) {
            if (readerNow != null) readerBefore.restore();
            checkpoint = Checkpoint.take();
            state = checkpoint == null ? null : Game.current.digest(0);
            if (readerNow != null) readerNow.restore();
        }
        if (typedAt != 0) typedAt += System.nanoTime() - waitsAt;
        reply("waiting", state != null ? state : history(), checkpoint);
        if (asked.from < MOMENTS.size()) Control.stop(Control.Reason.LEFT);
        Control.reset();
        startTurn(asked);
    }

    /** All that has gone into the game. It stands for a state that cannot be seen. */
    private static String history() {
        StringBuilder past = new StringBuilder();
        String before = MOMENTS.isEmpty() ? "" : MOMENTS.get(MOMENTS.size() - 1).state;
        long salt = Game.current.doubt() == null ? 0 : new SplittableRandom().nextLong();
        Json.write(Arrays.asList(before, asked.lines, Dice.current.history(), salt), past);
        return new Digest().add(past.toString()).text();
    }

    /** Ends the turn, and takes the next request. */
    private static void reply(Object end, String state, Checkpoint checkpoint) {
        Double seconds = typedAt == 0 ? null : (System.nanoTime() - typedAt) / 1e9;
        if (playing != asked) {
            startTurn(asked);
            Game.doubt("it did not go the same way when it was played again");
        }
        Dice.current.finish();
        // With chance that is not ours, playing the turns again would lead somewhere else.
        boolean canReturn =
                !end.equals("waiting") || Game.current.doubt() == null || checkpoint != null && Game.current.isWhole();
        Screen.queueOutput();
        Messages.send("played", Arrays.asList(Json.object(
                "end", end,
                "state", state,
                "draws", Dice.current.report(Game.current.doubt()),
                "seconds", seconds,
                "rewinds", canReturn ? "anywhere" : "to_start")));

        Moment moment = new Moment();
        moment.request = asked;
        moment.state = state;
        moment.checkpoint = checkpoint;
        MOMENTS.add(moment);
        asked = Messages.receive();
    }
}
