package ttt_analyze.play.window;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import javax.swing.AbstractButton;
import javax.swing.JFileChooser;
import ttt_analyze.play.Frontend;
import ttt_analyze.play.threads.Job;
import ttt_analyze.play.threads.Scheduler;

/** Stands in for the parts of Swing and AWT that reach for a display, for the desktop or for another thread. */
public final class Utilities {
    /** Of the screen. */
    static final int WIDTH = 1920, HEIGHT = 1080;

    private Utilities() {}

    /** The game is about to use something that has no stand-in. */
    public static void refuse(String what) {
        throw Frontend.unmodelled(what);
    }

    public static void invokeLater(Object event) {
        Desk.get().events.add((Runnable) event);
    }

    public static void invokeAndWait(Object event) throws InterruptedException, InvocationTargetException {
        Job<Object> job = new Job<>(Executors.callable((Runnable) event));
        invokeLater(job);
        try {
            job.get();
        } catch (ExecutionException thrown) {
            throw new InvocationTargetException(thrown.getCause());
        }
    }

    public static boolean isEventDispatchThread() {
        return Scheduler.get().isOnHost();
    }

    public static boolean isDispatchThread() {
        return isEventDispatchThread();
    }

    public static void dispatchEvent(Object component, Object event) {
        boolean closes = ((AWTEvent) event).getID() == java.awt.event.WindowEvent.WINDOW_CLOSING;
        if (closes && component instanceof Window) ((Window) component).close();
        else ((Component) component).dispatchEvent((AWTEvent) event);
    }

    /** The real one sleeps while the button is down. */
    public static void doClick(Object button) {
        ((AbstractButton) button).doClick(0);
    }

    public static void doClick(Object button, int milliseconds) {
        doClick(button);
    }

    public static Object getWindowAncestor(Object component) {
        return Window.around(((Component) component).getParent());
    }

    public static Object windowForComponent(Object component) {
        return getWindowAncestor(component);
    }

    public static Object getTopLevelAncestor(Object component) {
        return getWindowAncestor(component);
    }

    public static Object getRoot(Object component) {
        return Window.around((Component) component);
    }

    public static Object getScreenSize(Object toolkit) {
        return new Dimension(WIDTH, HEIGHT);
    }

    public static Object getMaximumWindowBounds(Object environment) {
        return new Rectangle(WIDTH, HEIGHT);
    }

    public static Object getCenterPoint(Object environment) {
        return new Point(WIDTH / 2, HEIGHT / 2);
    }

    public static Object createCustomCursor(Object toolkit, Object image, Object hotSpot, Object name) {
        return Cursor.getDefaultCursor();
    }

    public static int getMenuShortcutKeyMask(Object toolkit) {
        return InputEvent.CTRL_DOWN_MASK;
    }

    public static int getMenuShortcutKeyMaskEx(Object toolkit) {
        return InputEvent.CTRL_DOWN_MASK;
    }

    /** The user picks no file. */
    public static int showOpenDialog(Object chooser, Object parent) {
        return JFileChooser.CANCEL_OPTION;
    }

    public static int showSaveDialog(Object chooser, Object parent) {
        return JFileChooser.CANCEL_OPTION;
    }

    /** Only {@link #browse} may be called on it. */
    public static Object getDesktop() {
        return null;
    }

    public static void browse(Object desktop, Object address) {}

    /** Those of the toolkit only tune its drawing. Any other would outlive the run. */
    public static Object setProperty(Object name, Object value) {
        if (!((String) name).matches("(awt|swing|sun|apple|com\\.apple)\\..*")) refuse("System.setProperty");
        return null;
    }

    public static void addNotify(Object component) {}

    public static void beep(Object toolkit) {}

    public static void setLookAndFeel(Object look) {}
}
