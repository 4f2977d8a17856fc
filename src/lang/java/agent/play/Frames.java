package ttt_analyze.play;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A shadow of the game's stack, which its methods keep up: see {@code Resumption}. */
public final class Frames {
    /** A call that is under way. */
    private static final class Call {
        String method;
        int site, operands;
        /** How many values there are, up to this call's last operand. */
        int end;
        boolean isTail;
    }

    /**
     * A copy of the shadow. Each value is a number, an object, or a number with the open fraction that it stands for.
     */
    static final class Stack {
        private final Call[] calls;
        private final long[] numbers;
        final Object[] objects;

        private Stack(int depth, int size) {
            calls = Arrays.copyOf(Frames.calls, depth);
            numbers = Arrays.copyOf(Frames.numbers, size);
            objects = Arrays.copyOf(Frames.objects, size);
        }
    }

    private static Call[] calls = new Call[16];
    /** For each depth, how many methods have been entered there. */
    private static long[] entries = new long[calls.length + 1];
    private static long[] numbers = new long[64];
    private static Object[] objects = new Object[64];
    private static int depth, size;
    private static Call marked;

    static final Stack NONE = new Stack(0, 0);

    /** The stack that is being built up again, and the next of its values. */
    private static Stack resumed = NONE;
    private static int nextValue;

    private Frames() {}

    public static int depth() {
        return depth;
    }

    private static void keep(long number, Object object) {
        if (size == numbers.length) {
            long[] more = Arrays.copyOf(numbers, 2 * size);
            objects = Arrays.copyOf(objects, 2 * size);
            numbers = more;
        }
        numbers[size] = number;
        objects[size++] = object;
    }

    public static void keep(int value) {
        keep(value, null);
    }

    public static void keep(long value) {
        keep(value, null);
    }

    public static void keep(float value) {
        keep(Float.floatToRawIntBits(value), Fraction.behind(value));
    }

    public static void keep(double value) {
        keep(Double.doubleToRawLongBits(value), Fraction.behind(value));
    }

    public static void keep(Object value) {
        keep(0, value);
    }

    /** The values that have just been kept are those of this call. */
    public static void enter(String method, int site, int operands, boolean isTail) {
        Call call = new Call();
        call.method = method;
        call.site = site;
        call.operands = operands;
        call.end = size;
        call.isTail = isTail;
        if (depth == calls.length) {
            entries = Arrays.copyOf(entries, 2 * depth + 1);
            calls = Arrays.copyOf(calls, 2 * depth);
        }
        calls[depth++] = call;
        if (depth == resumed.calls.length) resumed = NONE;
    }

    public static void leave(int callersDepth) {
        depth = callersDepth;
        size = depth == 0 ? 0 : calls[depth - 1].end;
    }

    public static void caught(int catchersDepth) {
        Control.poll();
        leave(catchersDepth);
    }

    /** Each method that keeps a shadow asks this as it is entered. */
    public static boolean isResuming() {
        entries[depth]++;
        return resumed != NONE;
    }

    /** The site to jump to. */
    public static int resume() {
        return resumed.calls[depth].site;
    }

    public static int takeI() {
        return (int) takeJ();
    }

    public static long takeJ() {
        return resumed.numbers[nextValue++];
    }

    public static float takeF() {
        return Float.intBitsToFloat(takeI());
    }

    public static double takeD() {
        return Double.longBitsToDouble(takeJ());
    }

    public static Object takeA() {
        return resumed.objects[nextValue++];
    }

    /** Whether every frame of the real stack has its shadow. */
    static boolean areComplete() {
        return depth > 0 && Game.current.depth() == depth;
    }

    /** Whether the shadow has this frame, with so many above it. */
    static boolean shadows(int above, StackTraceElement frame) {
        String method = frame.getClassName().replace('.', '/') + "." + frame.getMethodName() + "(";
        return above < depth && calls[depth - 1 - above].method.startsWith(method);
    }

    /** Tells the lowest of the topmost frames from every other run of a method. */
    static String activation(int frames) {
        return (depth - frames) + " " + entries[depth - frames];
    }

    /** Marks the latest call. */
    static void mark() {
        marked = calls[depth - 1];
    }

    static boolean isAtMark() {
        return depth > 0 && calls[depth - 1] == marked;
    }

    /** Those of the latest call. */
    static Object[] operands() {
        return Arrays.copyOfRange(objects, size - calls[depth - 1].operands, size);
    }

    /** Tells the latest call from those elsewhere in the code. */
    static Object site() {
        return depth == 0 ? null : Arrays.asList(calls[depth - 1].method, calls[depth - 1].site);
    }

    static Stack save() {
        return depth == 0 ? NONE : new Stack(depth, size);
    }

    static void restore(Stack stack) {
        leave(0);
        resumed = stack;
        nextValue = 0;
    }

    /** The end of a frame's values, without the operands that a callee has taken over. */
    private static int liveEnd(int level) {
        return calls[level].end - (level == depth - 1 ? 0 : calls[level].operands);
    }

    static List<Object> liveObjects() {
        List<Object> live = new ArrayList<>();
        for (int level = 0, start = 0; level < depth; start = calls[level++].end) {
            live.addAll(Arrays.asList(objects).subList(start, liveEnd(level)));
        }
        return live;
    }

    /** The topmost frames. One that only waits to return is left out, so a method that calls itself again is a loop. */
    static void describe(Digest digest, int frames) {
        for (int level = 0, start = 0; level < depth; start = calls[level++].end) {
            if (level < depth - frames || calls[level].isTail && level < depth - 1) continue;
            digest.add(calls[level].method).add(calls[level].site);
            for (int place = start; place < liveEnd(level); place++) {
                digest.add(objects[place]).add(objects[place] == null ? numbers[place] : 0);
            }
        }
    }
}
