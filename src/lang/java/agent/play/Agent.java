package ttt_analyze.play;

import java.io.IOException;
import java.nio.file.Paths;
import java.util.concurrent.Executor;

/**
 * Plays a game for ttt-analyze, by the protocol of driver/agent.rs. The game's classes have been rewritten to
 * call this package, and they run on the one thread that also takes the requests.
 */
public final class Agent {
    /** It is compiled only along with a game that has a window. */
    public static final String DESK = "ttt_analyze.play.window.Desk";

    private Agent() {}

    /** Takes the file of rewritten classes, the main class, and the orders. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Control.listenForTimeOuts();
        Classes classes = Classes.read(Paths.get(arguments[0]));
        boolean isAtWindows = arguments.length > 2 && arguments[2].contains("\"windows\":true");
        Executor executor = isAtWindows ? (Executor) Class.forName(DESK).getConstructor().newInstance() : Runnable::run;
        executor.execute(() -> Console.serve(classes, arguments[1]));
    }
}
