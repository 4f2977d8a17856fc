package ttt_analyze.play;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;

/** The lines to and from ttt-analyze. The agent ends when either way is closed. */
final class Messages {
    private static final BufferedReader REQUESTS =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8));
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final StringBuilder UNSENT = new StringBuilder();

    private Messages() {}

    static Request receive() {
        try {
            String line = REQUESTS.readLine();
            if (line == null) Runtime.getRuntime().halt(0);
            return new Request(line);
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
            return null;
        }
    }

    /** It goes out with the next that is sent. */
    static void queue(String kind, Object content) {
        Json.write(Json.object(kind, content), UNSENT.append("\n@ttt-analyze "));
        UNSENT.append('\n');
    }

    static void send(String kind, Object content) {
        queue(kind, content);
        try {
            REPLIES.write(UNSENT.toString().getBytes(UTF_8));
            UNSENT.setLength(0);
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
        }
    }
}
