package ttt_analyze.play;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands that a game runs. Those that only dress the terminal start no process, and others cost the proof. */
public final class Commands {
    private static final Pattern COSMETIC = Pattern.compile(
            "(?i)(cmd(\\.exe)? /c |\\S*sh -c )?((?<clears>cls|\\S*clear|reset|tput (clear|reset))"
            + "|(pause|color|title|mode|chcp)\\b[^|&;]*)");

    private static final class Finished extends Process {
        @Override
        public OutputStream getOutputStream() {
            return new ByteArrayOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return new ByteArrayInputStream(new byte[0]);
        }

        @Override
        public InputStream getErrorStream() {
            return getInputStream();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }

    private Commands() {}

    public static Object start(Object receiver) throws IOException {
        ProcessBuilder builder = (ProcessBuilder) receiver;
        Matcher cosmetic = COSMETIC.matcher(String.join(" ", builder.command()).trim());
        if (cosmetic.matches()) {
            if (cosmetic.group("clears") != null && builder.redirectOutput() == Redirect.INHERIT) {
                Screen.show("\033[H\033[2J");
            }
            return new Finished();
        }
        Game.doubt("it runs another program");
        // The real input carries our requests.
        if (builder.redirectInput() != Redirect.INHERIT) return builder.start();
        Process process = builder.redirectInput(Redirect.PIPE).start();
        process.getOutputStream().close();
        return process;
    }

    public static Object exec(Object runtime, Object command) throws IOException {
        return start(new ProcessBuilder(
                command instanceof String ? ((String) command).trim().split("\\s+") : (String[]) command));
    }
}
