package ttt_analyze.play;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** An exact rational number. */
final class Ratio {
    static final Ratio ZERO = of(0), ONE = of(1), HALF = ONE.over(of(2));

    /** A double stands for the simplest ratio within this share of it. */
    private static final double TOLERANCE = 1e-14;
    private static final int MAX_TERM_BITS = 62;

    private final BigInteger above, below;

    private Ratio(BigInteger above, BigInteger below) {
        BigInteger common = below.signum() < 0 ? above.gcd(below).negate() : above.gcd(below);
        this.above = above.divide(common);
        this.below = below.divide(common);
    }

    static Ratio of(long whole) {
        return new Ratio(BigInteger.valueOf(whole), BigInteger.ONE);
    }

    /** The ratio that a finite number was meant to be: the first of its convergents that is close enough. */
    static Ratio near(double number, boolean isFloat) {
        if (number == (int) number) return of((int) number);
        BigDecimal exact = new BigDecimal(number);
        BigInteger rest = exact.unscaledValue(), divisor = BigInteger.TEN.pow(exact.scale());
        BigInteger[] latest = {BigInteger.ONE, BigInteger.ZERO}, earlier = {BigInteger.ZERO, BigInteger.ONE};
        while (true) {
            BigInteger[] step = rest.divideAndRemainder(divisor);
            BigInteger[] next = {
                    step[0].multiply(latest[0]).add(earlier[0]), step[0].multiply(latest[1]).add(earlier[1])};
            Ratio ratio = new Ratio(next[0], next[1]);
            double value = ratio.toDouble();
            boolean isClose = isFloat ? (float) value == (float) number
                                      : Math.abs(value - number) <= Math.abs(number) * TOLERANCE;
            if (isClose || step[1].signum() == 0) return ratio;
            earlier = latest;
            latest = next;
            rest = divisor;
            divisor = step[1];
        }
    }

    Ratio plus(Ratio other) {
        return new Ratio(above.multiply(other.below).add(other.above.multiply(below)), below.multiply(other.below));
    }

    Ratio minus(Ratio other) {
        return plus(other.negated());
    }

    Ratio negated() {
        return new Ratio(above.negate(), below);
    }

    Ratio times(Ratio other) {
        return new Ratio(above.multiply(other.above), below.multiply(other.below));
    }

    Ratio over(Ratio other) {
        return new Ratio(above.multiply(other.below), below.multiply(other.above));
    }

    boolean isBelow(Ratio other) {
        return above.multiply(other.below).compareTo(other.above.multiply(below)) < 0;
    }

    Ratio min(Ratio other) {
        return isBelow(other) ? this : other;
    }

    Ratio max(Ratio other) {
        return isBelow(other) ? other : this;
    }

    Ratio floor() {
        return new Ratio(above.subtract(above.mod(below)), below);
    }

    double toDouble() {
        if (above.bitLength() < 53 && below.bitLength() < 53) return above.doubleValue() / below.doubleValue();
        return new BigDecimal(above).divide(new BigDecimal(below), MathContext.DECIMAL128).doubleValue();
    }

    /** Those of a chance, cut down to fit the protocol. It stays above 0. */
    List<BigInteger> terms() {
        int excess = Math.max(below.bitLength() - MAX_TERM_BITS, 0);
        return Arrays.asList(above.shiftRight(excess).max(BigInteger.ONE), below.shiftRight(excess));
    }

    @Override
    public String toString() {
        return above + "/" + below;
    }
}
