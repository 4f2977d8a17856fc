package ttt_analyze.play.window;

import java.awt.AWTEvent;
import java.util.EventListener;

/** Stands in for the event of that name, whose source must be a real window. */
public class WindowEvent extends AWTEvent {
    private static final long serialVersionUID = 1;

    /** Stands in for {@code WindowListener}. Only opening and closing ever happen. */
    public interface Listener extends EventListener {
        default void windowOpened(WindowEvent event) {}

        default void windowClosing(WindowEvent event) {}

        default void windowClosed(WindowEvent event) {}
    }

    /** Stands in for {@code WindowAdapter}. */
    public abstract static class Adapter implements Listener {
        public Adapter() {}

        @Override
        public void windowOpened(WindowEvent event) {}

        @Override
        public void windowClosing(WindowEvent event) {}

        @Override
        public void windowClosed(WindowEvent event) {}
    }

    public WindowEvent(Window window, int kind) {
        super(window, kind);
    }

    public Window getWindow() {
        return (Window) source;
    }
}
