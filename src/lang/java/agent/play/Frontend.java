package ttt_analyze.play;

import java.util.Map;

/** What the user sits at. This one is the console; {@code window/Desk} is the other. */
public class Frontend {
    /** The game's {@code main}. */
    protected interface Main {
        void call() throws Throwable;
    }

    protected static Frontend current = new Frontend();

    /** The one for the next run of the game. The last run has been stopped. */
    protected Frontend afresh() {
        return this;
    }

    /** Returns when the game has ended. */
    protected void play(Main main) throws Throwable {
        main.call();
    }

    protected void beforeExit() {}

    protected void sleep(long milliseconds) throws InterruptedException {
        Clock.skip(milliseconds);
    }

    /** Whether the user sees what the game prints, and types what it reads. */
    protected boolean isConsole() {
        return true;
    }

    /** Whether a checkpoint could bring it back to how it is now. */
    protected boolean canBeRestored() {
        return true;
    }

    /** After a checkpoint has done so. */
    protected void takeOver() {
        current = this;
    }

    /** Whether it waits for the user with no code of the game's on any stack, so that objects are all of its state. */
    protected boolean isAtRest() {
        return false;
    }

    protected static Map<?, ?> nextOrder() {
        return (Map<?, ?>) Json.parse(Console.readLine());
    }

    /** Prints it on a line of its own. */
    protected static void note(String kind, Object content) {
        StringBuilder line = new StringBuilder("\n");
        Json.write(Json.object(kind, content), line);
        Screen.show(line.append('\n').toString());
    }

    protected static String describe(Throwable thrown) {
        return Crash.describe(thrown);
    }

    /** Grows whenever the game draws. */
    public static long draws() {
        return Dice.arrivals;
    }

    public static Map<Object, Object> object(Object... parts) {
        return Json.object(parts);
    }

    /** Ends the agent. The result is for the caller to throw, which tells the compiler so. */
    public static Error unmodelled(String what) {
        Messages.send("failed", "its window uses " + what + ", which we cannot play (" + Game.current.place() + ")");
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }
}
