package ttt_analyze.play;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import ttt_analyze.Launcher;

/** One copy of the game's classes. It serves for any number of games, as long as its start can be restored. */
public final class Game {
    /** What the agent keeps for a game, and restores along with it. */
    private static final class Surroundings {
        /** Why no turn from here on can be part of a proof. */
        String doubt;
        PrintStream out, err;
    }

    static Game current;

    final Keyboard keyboard = new Keyboard();
    private final Screen screen = new Screen();
    private final Surroundings surroundings = new Surroundings();
    private final Classes classes;
    /** The classes whose initialization has begun. */
    private final List<Class<?>> initialized = new ArrayList<>();
    private Launcher launcher;
    private Checkpoint start;
    private boolean isInMain;

    private Game(Classes classes) {
        this.classes = classes;
    }

    /** Brings a game to just before its {@code main}. */
    static void start(Classes classes, String mainClass) throws Throwable {
        if (current != null && current.start != null && current.start.isValid()) {
            current.start.restore();
        } else {
            current = new Game(classes);
            current.load(mainClass);
        }
        current.isInMain = false;
        current.launcher.instantiate();
    }

    private void load(String mainClass) throws ReflectiveOperationException {
        Frames.restore(Frames.NONE);
        Fraction.keepFirst(0);
        System.setIn(keyboard);
        System.setOut(screen.out);
        System.setErr(screen.err);
        ClassLoader loader = classes.new Loader();
        for (String name : classes.selfContained) {
            try {
                initialized.add(Class.forName(name, true, loader));
            } catch (ExceptionInInitializerError | NoClassDefFoundError broken) {
                // The game fails likewise if it comes to use the class.
                Control.poll();
            }
        }
        launcher = new Launcher(Class.forName(mainClass, true, loader));
        boolean isAlwaysAlike =
                Console.typedLines() == 0 && !Dice.current.hasDrawn() && Screen.isBlank() && doubt() == null;
        if (isAlwaysAlike) start = Checkpoint.take();
    }

    void callMain() throws Throwable {
        isInMain = true;
        launcher.callMain();
    }

    public static void initializing(Class<?> type) {
        current.initialized.add(type);
    }

    int initializedClasses() {
        return initialized.size();
    }

    /** Whether no class is left whose initialization would spoil the checkpoints. */
    boolean isWhole() {
        return classes.areAll(initialized.size());
    }

    /** Notes chance that is not in our hands. */
    public static void doubt(String cause) {
        if (current.doubt() != null) return;
        String place = current.place();
        current.surroundings.doubt = place.isEmpty() ? cause : cause + " (" + place + ")";
    }

    String doubt() {
        return surroundings.doubt;
    }

    /** Where the game's own code stands, as in {@code Game.java, line 7}. */
    String place() {
        StackTraceElement frame = firstOwn(new Throwable().getStackTrace());
        return frame == null ? "" : frame.getFileName() + ", line " + frame.getLineNumber();
    }

    StackTraceElement firstOwn(StackTraceElement[] trace) {
        for (StackTraceElement frame : trace) if (owns(frame)) return frame;
        return null;
    }

    boolean owns(StackTraceElement frame) {
        return classes.has(frame.getClassName());
    }

    /** How many of the game's methods are running, from {@code main} on. -1 if the library has a frame among them. */
    int depth() {
        int depth = 0;
        boolean hasLeftThem = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals(Launcher.class.getName())) return isInMain ? depth : -1;
            boolean isOwn = owns(frame);
            if (isOwn && hasLeftThem) return -1;
            if (isOwn) depth++;
            else hasLeftThem = depth > 0;
        }
        return -1;
    }

    /** Those from which all that it holds can be reached, but for its stack. */
    Object[] roots() {
        surroundings.out = System.out;
        surroundings.err = System.err;
        List<Object> roots = new ArrayList<>();
        for (Class<?> type : initialized) roots.add(Layout.staticsOf(type));
        return new Object[] {surroundings, keyboard, screen, roots.toArray()};
    }

    /** Follows a snapshot of its roots that has been restored. */
    void restored() {
        screen.drain();
        System.setOut(surroundings.out);
        System.setErr(surroundings.err);
    }

    /** Whether anything may hold an object but the latest call and one local of its caller. */
    boolean mayShare(Object object) {
        if (!Frames.areComplete()) return true;
        List<Object> held = Frames.liveObjects();
        int count = held.size();
        held.removeIf(each -> each == object);
        try {
            return count - held.size() > 2 || new Digest().add(roots()).add(held.toArray()).reaches(object);
        } catch (RuntimeException unseen) {
            return true;
        }
    }

    /** Of all that the rest of the game depends on, given that the frames are complete. Null if that cannot be seen. */
    String digest(int typedLines) {
        try {
            Digest digest = new Digest().add(typedLines).add(roots()).add(Frontend.current);
            Frames.describe(digest, Frames.depth());
            return digest.text();
        } catch (RuntimeException unseen) {
            return null;
        }
    }
}
