package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.Dimension;

/** Stands in for the parts of Swing and AWT that reach for a display or for another thread. */
public final class Utilities {
    private Utilities() {}

    public static void invokeLater(Object event) {
        Desk.get().events.add((Runnable) event);
    }

    public static void invokeAndWait(Object event) {
        ((Runnable) event).run();
    }

    public static Object getWindowAncestor(Object component) {
        return Window.around((Component) component);
    }

    public static Object getScreenSize(Object toolkit) {
        return new Dimension(1920, 1080);
    }

    public static void beep(Object toolkit) {}

    public static void setLookAndFeel(Object look) {}
}
