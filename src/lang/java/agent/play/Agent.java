package ttt_analyze.play;

import java.io.IOException;
import java.nio.file.Paths;

/**
 * Plays a console game for ttt-analyze, by the protocol of driver/agent.rs. The game's classes have been rewritten to
 * call this package, and they run on the one thread that also takes the requests.
 */
public final class Agent {
    private Agent() {}

    /** Takes the file of rewritten classes, the main class, and the orders. */
    public static void main(String[] arguments) throws IOException {
        Control.listenForTimeOuts();
        Console.serve(Classes.read(Paths.get(arguments[0])), arguments[1]);
    }
}
