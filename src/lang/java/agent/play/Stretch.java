package ttt_analyze.play;

import java.util.List;

/**
 * A part of a turn that lies within one call from the library, such as a handler, and changes nothing in a window.
 *
 * <p>Swing's objects and its part of the stack cannot be seen, but for so long they stand still. So the state at a draw
 * is told by when the stretch began, and by the game's own objects and frames. That closes a loop which draws until a
 * cell is free.
 */
public final class Stretch {
    private static Stretch current;

    private final String call;
    private final long start;
    /** All that the game held at the start. Swing's objects are known by their places in this list. */
    private final List<Object> known;

    private Stretch(String call, String start, int frames) {
        this.call = call;
        this.start = Digest.of(start);
        known = describe(Digest.ofStrangers(), frames).objects();
    }

    /** Something may change that cannot be seen. */
    public static void end() {
        current = null;
    }

    /** At a draw, which {@code moment} tells from all others of the turn. Null if the state cannot be told. */
    static String state(String moment) {
        StackTraceElement[] trace = new Throwable().getStackTrace();
        int top = 0;
        while (top < trace.length && !Game.current.owns(trace[top])) top++;
        int frames = 0;
        while (top + frames < trace.length && Game.current.owns(trace[top + frames])) {
            if (!Frames.shadows(frames, trace[top + frames])) return null;
            frames++;
        }
        int beneath = trace.length - top - frames;
        if (frames == 0 || beneath == 0) return null;
        try {
            String call = beneath + " " + Frames.activation(frames);
            if (current == null || !current.call.equals(call)) {
                end();
                current = new Stretch(call, moment, frames);
            }
            return describe(Digest.knowing(current.known).add(current.start), frames).text();
        } catch (RuntimeException unseen) {
            return null;
        }
    }

    private static Digest describe(Digest digest, int frames) {
        Frames.describe(digest.add(Game.current.roots()), frames);
        return digest;
    }
}
