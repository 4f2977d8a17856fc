package ttt_analyze.play.window;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.util.ArrayList;
import java.util.List;
import ttt_analyze.play.threads.Scheduler;

/** Stands in for Swing's timer, on the desk's clock. */
public class Timer {
    private final List<ActionListener> listeners = new ArrayList<>();
    private int delay, initialDelay;
    private boolean repeats = true;
    private String command;
    long due;

    public Timer(int delay, ActionListener listener) {
        this.delay = initialDelay = delay;
        if (listener != null) listeners.add(listener);
    }

    void fire() {
        if (!isRunning()) return;
        due = Scheduler.get().now() + delay;
        if (!repeats) stop();
        for (ActionListener listener : new ArrayList<>(listeners))
            listener.actionPerformed(new ActionEvent(this, 0, command));
    }

    public void addActionListener(ActionListener listener) {
        listeners.add(0, listener);
    }

    public void removeActionListener(ActionListener listener) {
        listeners.remove(listener);
    }

    public void setActionCommand(String command) {
        this.command = command;
    }

    public void setCoalesce(boolean coalesces) {}

    public int getDelay() {
        return delay;
    }

    public boolean isRunning() {
        return Desk.get().timers.contains(this);
    }

    public void start() {
        if (isRunning()) return;
        due = Scheduler.get().now() + initialDelay;
        Desk.get().timers.add(this);
    }

    public void stop() {
        Desk.get().timers.remove(this);
    }

    public void restart() {
        stop();
        start();
    }

    public void setDelay(int delay) {
        this.delay = delay;
    }

    public void setInitialDelay(int initialDelay) {
        this.initialDelay = initialDelay;
    }

    public void setRepeats(boolean repeats) {
        this.repeats = repeats;
    }
}
