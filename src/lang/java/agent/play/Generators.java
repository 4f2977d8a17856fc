package ttt_analyze.play;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** Stands in for the library's draws. Each method takes the generator first, if the original has one. */
public final class Generators {
    static final String UNFOLLOWED = "it draws a random number in a way that we cannot follow";

    private static boolean isNextIdle;

    private Generators() {}

    /** The next draw decides nothing, so it need not branch. */
    public static void idle() {
        isNextIdle = true;
    }

    private static boolean takeIdle() {
        boolean isIdle = isNextIdle;
        isNextIdle = false;
        return isIdle;
    }

    private static boolean isSeeded(Object generator) {
        boolean isIdle = takeIdle();
        boolean isSeeded = Objects.requireNonNull(generator) instanceof Generator && ((Generator) generator).isSeeded;
        isNextIdle = isIdle && !isSeeded;
        return isSeeded;
    }

    /** A generator is used in some other way. One of ours sees for itself whether that draws. */
    public static void use(Object generator) {
        if (!(generator instanceof Generator)) Dice.current.abandon(UNFOLLOWED);
    }

    public static void seedByClock(Object generator, long time) {
        if (generator instanceof Generator) ((Generator) generator).isSeeded = false;
        else use(generator);
    }

    public static Object getDefault() {
        return new Generator();
    }

    private static long below(long bound, String complaint) {
        boolean isIdle = takeIdle();
        if (bound <= 0) throw new IllegalArgumentException(complaint);
        if (isIdle || bound == 1) return 0;
        Dice.current.arrive();
        return Dice.current.below(bound);
    }

    public static int nextInt(Object generator, int bound) {
        return isSeeded(generator) ? ((Random) generator).nextInt(bound) : (int) below(bound, "bound must be positive");
    }

    public static int nextInt(Object generator, int origin, int bound) throws Throwable {
        if (isSeeded(generator)) return (int) callNewer(generator, "nextInt", int.class, origin, bound);
        return (int) (origin + below((long) bound - origin, "bound must be greater than origin"));
    }

    public static boolean nextBoolean(Object generator) {
        return isSeeded(generator) ? ((Random) generator).nextBoolean() : below(2, null) == 1;
    }

    public static double random() {
        if (takeIdle()) return 0;
        Dice.current.arrive();
        return Dice.current.isFollowing() ? Fraction.draw().asDouble() : Dice.current.rollFraction();
    }

    public static double nextDouble(Object generator) {
        return isSeeded(generator) ? ((Random) generator).nextDouble() : random();
    }

    public static double nextDouble(Object generator, double bound) throws Throwable {
        return isSeeded(generator) ? (double) callNewer(generator, "nextDouble", double.class, bound)
                                   : nextDouble(generator, 0, bound);
    }

    public static double nextDouble(Object generator, double origin, double bound) throws Throwable {
        if (isSeeded(generator)) return (double) callNewer(generator, "nextDouble", double.class, origin, bound);
        double fraction = random();
        if (!(origin < bound)) throw new IllegalArgumentException("bound must be greater than origin");
        return Arithmetic.add(origin, Arithmetic.multiply(fraction, bound - origin));
    }

    public static float nextFloat(Object generator) {
        return isSeeded(generator) ? ((Random) generator).nextFloat() : Arithmetic.toFloatBelow(random());
    }

    public static void shuffle(Object list) {
        Dice.current.arrive();
        for (int left = ((List<?>) list).size(); left > 1; left--) {
            Collections.swap((List<?>) list, left - 1, (int) Dice.current.below(left));
        }
    }

    public static void shuffle(Object list, Object generator) {
        if (isSeeded(generator)) Collections.shuffle((List<?>) list, (Random) generator);
        else shuffle(list);
    }

    /** A shuffle after which the method only takes the first item. That is one draw, if nothing else holds the list. */
    public static void pick(Object list) {
        boolean ownsItsItems = list.getClass() == ArrayList.class || list.getClass() == LinkedList.class;
        if (!Dice.current.isFollowing() || !ownsItsItems || ((List<?>) list).isEmpty() || Game.current.mayShare(list)) {
            shuffle(list);
            return;
        }
        Dice.current.arrive();
        Collections.swap((List<?>) list, 0, (int) Dice.current.below(((List<?>) list).size()));
    }

    public static void pick(Object list, Object generator) {
        if (isSeeded(generator)) shuffle(list, generator);
        else pick(list);
    }

    /** Calls a method that {@code Random} has only from Java 17 on, all of whose parameters have one type. */
    private static Object callNewer(Object generator, String name, Class<?> type, Object... arguments)
            throws Throwable {
        Class<?>[] types = Collections.nCopies(arguments.length, type).toArray(new Class<?>[0]);
        try {
            return Random.class.getMethod(name, types).invoke(generator, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
