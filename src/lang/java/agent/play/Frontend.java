package ttt_analyze.play;

import java.util.Map;

/** What the user sits at. This one is the console; {@code window/Desk} is the other. */
public class Frontend {
    protected static Frontend current = new Frontend();

    /** The one for the next run of the game. */
    protected Frontend afresh() {
        return this;
    }

    /** After {@code main} has returned. */
    protected void linger() {}

    protected void beforeExit() {}

    protected void pause(long milliseconds) {}

    /** For the game's own {@code System.in}. */
    protected String typedLine() {
        return Console.readLine();
    }

    protected static Map<?, ?> nextOrder() {
        return (Map<?, ?>) Json.parse(Console.readLine());
    }

    /** Prints it on a line of its own, whatever the game has printed. */
    protected static void note(String kind, Object content) {
        StringBuilder line = new StringBuilder("\n");
        Json.write(Json.object(kind, content), line);
        Screen.show(line.append('\n').toString());
    }

    protected static String describe(Throwable thrown) {
        return Crash.describe(thrown);
    }

    public static Map<Object, Object> object(Object... parts) {
        return Json.object(parts);
    }

    public static Error unmodelled(String what) {
        Messages.send("failed", "its window uses " + what + ", which we cannot play (" + Game.current.place() + ")");
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }
}
