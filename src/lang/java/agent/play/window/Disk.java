package ttt_analyze.play.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import ttt_analyze.play.Frontend;

/** Takes back what a run has written, such as scores or settings, so that the next one starts afresh. */
public final class Disk {
    /** Null for a file that was not there. */
    private static final Map<Path, byte[]> ORIGINALS = new HashMap<>();

    private Disk() {}

    /** The game is about to write to this name, file or path. */
    public static void keep(Object file) {
        try {
            Path path = Paths.get(String.valueOf(file)).toAbsolutePath().normalize();
            if (ORIGINALS.containsKey(path) || Files.exists(path) && !Files.isRegularFile(path)) return;
            ORIGINALS.put(path, Files.exists(path) ? Files.readAllBytes(path) : null);
        } catch (IOException | InvalidPathException unreadable) {
            // The game's own call fails likewise.
        }
    }

    static boolean isUntouched() {
        return ORIGINALS.isEmpty();
    }

    static void restore() {
        ORIGINALS.forEach((path, content) -> {
            try {
                if (content == null) Files.deleteIfExists(path);
                else if (!Files.exists(path) || Files.isWritable(path)) Files.write(path, content);
            } catch (IOException failure) {
                throw Frontend.unmodelled("the file " + path.getFileName());
            }
        });
        ORIGINALS.clear();
    }
}
