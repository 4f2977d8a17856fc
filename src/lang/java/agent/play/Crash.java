package ttt_analyze.play;

/** An exception that the game did not catch. */
final class Crash {
    private static final int SHOWN_COLUMNS = 200;

    private Crash() {}

    /** The exception, and the first place in the game's own code. One that is no fault of the game's ends the agent. */
    static String describe(Throwable thrown) {
        boolean isOfInitializer =
                thrown instanceof ExceptionInInitializerError || thrown instanceof NoClassDefFoundError;
        if (thrown instanceof ReflectiveOperationException || thrown instanceof LinkageError && !isOfInitializer) {
            Messages.send("failed", "it could not be run: " + thrown);
            Runtime.getRuntime().halt(1);
        }
        Throwable cause = isOfInitializer && thrown.getCause() != null ? thrown.getCause() : thrown;
        StackTraceElement place = Game.current.firstOwn(cause.getStackTrace());
        String text = headline(cause) + (place == null ? "" : "\nat " + place);
        Screen.show("Exception in thread \"main\" " + text + "\n");
        return text;
    }

    private static String headline(Throwable thrown) {
        try {
            String line = thrown.toString().split("\n", 2)[0];
            return line.substring(0, Math.min(line.length(), SHOWN_COLUMNS));
        } catch (RuntimeException | Error ofItsOwnToString) {
            return thrown.getClass().getName();
        }
    }
}
