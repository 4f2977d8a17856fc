package ttt_analyze.play;

import java.util.ArrayList;
import java.util.List;

/**
 * {@code scale * draw + offset}, where the draw is decided only as far as it is used. The game holds it as a NaN that
 * carries its number, and {@link Arithmetic} does all that is done with it.
 */
final class Fraction {
    private static final String UNFOLLOWED =
            "it uses a random fraction other than by comparing it, scaling it or cutting it to a whole number";

    /** No NaN that arithmetic makes has these bits. */
    private static final long DOUBLE_TAG = 0x7ffcL << 48;
    private static final int FLOAT_TAG = 0x7fe00000, NUMBER_BITS = 21;

    private static final List<Fraction> ALL = new ArrayList<>();

    /** A uniform draw, known so far to lie between two ends. */
    private static final class Draw {
        Ratio low = Ratio.ZERO, high = Ratio.ONE;
        /** Null until it is settled. */
        Double value;
    }

    private final Draw draw;
    private final Ratio scale, offset;

    private Fraction(Draw draw, Ratio scale, Ratio offset) {
        this.draw = draw;
        this.scale = scale;
        this.offset = offset;
    }

    static Fraction draw() {
        return new Fraction(new Draw(), Ratio.ONE, Ratio.ZERO);
    }

    static int count() {
        return ALL.size();
    }

    static void keepFirst(int count) {
        ALL.subList(count, ALL.size()).clear();
    }

    /** Null for an ordinary number. */
    static Fraction behind(double number) {
        long index = Double.doubleToRawLongBits(number) - DOUBLE_TAG;
        return 0 <= index && index < ALL.size() ? ALL.get((int) index) : null;
    }

    static Fraction behind(float number) {
        int index = Float.floatToRawIntBits(number) - FLOAT_TAG;
        return 0 <= index && index < ALL.size() ? ALL.get(index) : null;
    }

    static Fraction behind(Object boxed) {
        return boxed instanceof Double ? behind((double) boxed) : boxed instanceof Float ? behind((float) boxed) : null;
    }

    /** Whether it has been given a number. One that cannot be followed is not. */
    private boolean register() {
        return draw.value == null && ALL.size() < 1 << NUMBER_BITS && ALL.add(this);
    }

    double asDouble() {
        return register() ? Double.longBitsToDouble(DOUBLE_TAG + ALL.size() - 1) : settle();
    }

    float asFloat() {
        return register() ? Float.intBitsToFloat(FLOAT_TAG + ALL.size() - 1) : (float) settle();
    }

    /** Gives up following it. */
    double settle() {
        if (draw.value == null && Dice.current.isFollowing()) Dice.current.abandon(UNFOLLOWED);
        if (draw.value == null) {
            draw.value = draw.low.toDouble() + draw.high.minus(draw.low).toDouble() * Dice.current.rollFraction();
        }
        return scale.toDouble() * draw.value + offset.toDouble();
    }

    /** The factor is not 0. */
    Fraction times(Ratio factor) {
        return new Fraction(draw, scale.times(factor), offset.times(factor));
    }

    Fraction plus(Ratio term) {
        return new Fraction(draw, scale, offset.plus(term));
    }

    Fraction negated() {
        return times(Ratio.ONE.negated());
    }

    private Ratio at(Ratio end) {
        return scale.times(end).plus(offset);
    }

    private Ratio low() {
        return at(draw.low).min(at(draw.high));
    }

    private Ratio high() {
        return at(draw.low).max(at(draw.high));
    }

    /** The option that was last taken puts it between these two. */
    private void confine(Ratio from, Ratio to) {
        Ratio one = from.minus(offset).over(scale), other = to.minus(offset).over(scale);
        Ratio low = one.min(other).max(draw.low), high = one.max(other).min(draw.high);
        Dice.current.weigh(high.minus(low).over(draw.high.minus(draw.low)));
        draw.low = low;
        draw.high = high;
    }

    /** A tie has no chance. */
    boolean isBelow(Ratio limit) {
        Ratio low = low(), high = high();
        if (!low.isBelow(limit) || !limit.isBelow(high)) return low.isBelow(limit);
        long side = draw.value == null ? Dice.current.follow(2) : -1;
        if (side < 0) return settle() < limit.toDouble();
        confine(side == 0 ? low : limit, side == 0 ? limit : high);
        return side == 0;
    }

    double floor() {
        Ratio first = low().floor();
        long count = (long) high().negated().floor().negated().minus(first).toDouble();
        if (count == 1) return first.toDouble();
        long option = draw.value == null ? Dice.current.follow(count) : -1;
        if (option < 0) return Math.floor(settle());
        Ratio whole = first.plus(Ratio.of(option));
        confine(whole, whole.plus(Ratio.ONE));
        return whole.toDouble();
    }

    /** Towards 0, as a cast goes. */
    double truncated() {
        double whole = floor();
        return whole < 0 ? whole + 1 : whole;
    }
}
