package ttt_analyze.play.window;

import java.io.ByteArrayInputStream;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.BooleanControl;
import javax.sound.sampled.Clip;
import javax.sound.sampled.FloatControl;
import javax.sound.sampled.Line;
import javax.sound.sampled.LineEvent;
import javax.sound.sampled.LineListener;
import javax.sound.sampled.SourceDataLine;
import ttt_analyze.play.Checkpoint;

/** Stands in for {@code AudioSystem}. It takes any file, and every sound is over as it starts. */
public final class Sound {
    private static final AudioFormat FORMAT = new AudioFormat(44_100, 16, 2, true, false);

    /** A line or a clip, whose methods give nothing, 0 or false but for these. */
    private static final class Silence implements InvocationHandler {
        private final List<LineListener> listeners = new ArrayList<>();

        @Override
        public Object invoke(Object line, Method method, Object[] arguments) {
            switch (method.getName()) {
                case "equals": return line == arguments[0];
                case "toString": return "silence";
                case "write": return arguments[2];
                case "getFormat": return FORMAT;
                case "getControl": return control(arguments[0]);
                case "addLineListener":
                    Checkpoint.distrustConstants();
                    return listeners.add((LineListener) arguments[0]);
                case "start":
                    LineEvent end = new LineEvent((Line) line, LineEvent.Type.STOP, 0);
                    // A listener that starts the music again would never rest.
                    for (LineListener it : listeners) Utilities.invokeLater((Runnable) () -> it.update(end));
                    listeners.clear();
                    return null;
                default:
                    Class<?> result = method.getReturnType();
                    return result == void.class ? null : Array.get(Array.newInstance(result, 1), 0);
            }
        }

        private static Object control(Object type) {
            if (type instanceof BooleanControl.Type) return new BooleanControl((BooleanControl.Type) type, false) {};
            return new FloatControl((FloatControl.Type) type, -80, 6, 1, 0, 0, "dB") {};
        }
    }

    private Sound() {}

    private static Object silent(Class<?>... types) {
        return Proxy.newProxyInstance(Sound.class.getClassLoader(), types, new Silence());
    }

    public static Object getAudioInputStream(Object source) {
        return new AudioInputStream(new ByteArrayInputStream(new byte[0]), FORMAT, 0);
    }

    public static Object getAudioInputStream(Object format, Object source) {
        return source;
    }

    public static Object getClip() {
        return silent(Clip.class, SourceDataLine.class);
    }

    public static Object getLine(Object kind) {
        return getClip();
    }

    public static Object getSourceDataLine(Object format) {
        return getClip();
    }

    public static boolean isLineSupported(Object kind) {
        return true;
    }

    /** The newest Java has no such class, and nor has a game that it compiles. */
    public static Object newAudioClip(Object source) throws ClassNotFoundException {
        return silent(Class.forName("java.applet.AudioClip"));
    }
}
