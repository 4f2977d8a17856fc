package ttt_analyze.play;

/**
 * Stands in for the instructions on doubles and floats, in a game that draws fractions. Each does the plain thing
 * first, since an open {@link Fraction} is a NaN and makes the result one too.
 */
public final class Arithmetic {
    private enum Operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER }

    private Arithmetic() {}

    public static double settle(double number) {
        return number == number || Fraction.behind(number) == null ? number : Fraction.behind(number).settle();
    }

    public static float settle(float number) {
        return number == number ? number : (float) settle(toDouble(number));
    }

    public static double add(double left, double right) {
        double sum = left + right;
        return sum == sum ? sum : open(Operation.ADD, left, right, false);
    }

    public static double subtract(double left, double right) {
        double difference = left - right;
        return difference == difference ? difference : open(Operation.SUBTRACT, left, right, false);
    }

    public static double multiply(double left, double right) {
        double product = left * right;
        return product == product ? product : open(Operation.MULTIPLY, left, right, false);
    }

    public static double divide(double left, double right) {
        double quotient = left / right;
        return quotient == quotient ? quotient : open(Operation.DIVIDE, left, right, false);
    }

    public static double remainder(double left, double right) {
        double rest = left % right;
        return rest == rest ? rest : open(Operation.REMAINDER, left, right, false);
    }

    public static double negate(double number) {
        return number == number ? -number : multiply(number, -1);
    }

    public static float add(float left, float right) {
        float sum = left + right;
        return sum == sum ? sum : open(Operation.ADD, left, right);
    }

    public static float subtract(float left, float right) {
        float difference = left - right;
        return difference == difference ? difference : open(Operation.SUBTRACT, left, right);
    }

    public static float multiply(float left, float right) {
        float product = left * right;
        return product == product ? product : open(Operation.MULTIPLY, left, right);
    }

    public static float divide(float left, float right) {
        float quotient = left / right;
        return quotient == quotient ? quotient : open(Operation.DIVIDE, left, right);
    }

    public static float remainder(float left, float right) {
        float rest = left % right;
        return rest == rest ? rest : open(Operation.REMAINDER, left, right);
    }

    public static float negate(float number) {
        return number == number ? -number : multiply(number, -1);
    }

    private static float open(Operation operation, float left, float right) {
        return toFloat(open(operation, toDouble(left), toDouble(right), true));
    }

    /** It stays open if the other side is a plain number, and the result is linear in it. */
    private static double open(Operation operation, double left, double right, boolean isFloat) {
        boolean isLeftOpen = Fraction.behind(left) != null;
        Fraction open = Fraction.behind(isLeftOpen ? left : right);
        double plain = isLeftOpen ? right : left;
        Ratio other = open != null && Double.isFinite(plain) ? Ratio.near(plain, isFloat) : null;
        boolean isDivisible = other != null && isLeftOpen && plain != 0;
        switch (operation) {
            case ADD:
                return other == null ? settle(left) + settle(right) : open.plus(other).asDouble();
            case SUBTRACT:
                if (other == null) return settle(left) - settle(right);
                return (isLeftOpen ? open.plus(other.negated()) : open.negated().plus(other)).asDouble();
            case MULTIPLY:
                return other == null ? settle(left) * settle(right) : plain == 0 ? 0 : open.times(other).asDouble();
            case DIVIDE:
                return isDivisible ? open.times(Ratio.ONE.over(other)).asDouble() : settle(left) / settle(right);
            default:
                if (!isDivisible) return settle(left) % settle(right);
                Ratio quotient = Ratio.near(open.times(Ratio.ONE.over(other)).truncated(), false);
                return open.plus(quotient.times(other).negated()).asDouble();
        }
    }

    /** `unordered` is the result if either is a real NaN. */
    public static int compare(double left, double right, int unordered) {
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : compareOpen(left, right, unordered, false);
    }

    public static int compare(float left, float right, int unordered) {
        if (left < right || left > right) return left < right ? -1 : 1;
        return left == right ? 0 : compareOpen(toDouble(left), toDouble(right), unordered, true);
    }

    private static int compareOpen(double left, double right, int unordered, boolean isFloat) {
        Fraction first = Fraction.behind(left), second = Fraction.behind(right);
        if (first == null && second == null) return unordered;
        double plain = first == null ? left : right;
        if (Double.isInfinite(plain)) return (plain > 0) == (first != null) ? -1 : 1;
        if (Double.isNaN(plain)) return compare(settle(left), settle(right), unordered);
        return (first != null ? first : second).isBelow(Ratio.near(plain, isFloat)) == (first != null) ? -1 : 1;
    }

    private static double truncated(double number) {
        return number == number || Fraction.behind(number) == null ? number : Fraction.behind(number).truncated();
    }

    public static int toInt(double number) {
        return (int) truncated(number);
    }

    public static long toLong(double number) {
        return (long) truncated(number);
    }

    public static int toInt(float number) {
        return toInt(toDouble(number));
    }

    public static long toLong(float number) {
        return toLong(toDouble(number));
    }

    public static double toDouble(float number) {
        return number == number || Fraction.behind(number) == null ? number : Fraction.behind(number).asDouble();
    }

    public static float toFloat(double number) {
        if (number == number) return (float) number;
        return Fraction.behind(number) == null ? Float.NaN : Fraction.behind(number).asFloat();
    }

    /** For a fraction that must stay below 1. */
    static float toFloatBelow(double fraction) {
        return fraction == fraction ? Math.min((float) fraction, Math.nextDown(1f)) : toFloat(fraction);
    }

    public static double floor(double number) {
        return Fraction.behind(number) == null ? Math.floor(number) : Fraction.behind(number).floor();
    }

    public static double ceil(double number) {
        return Fraction.behind(number) == null ? Math.ceil(number) : floor(number) + 1;
    }

    public static double rint(double number) {
        return Fraction.behind(number) == null ? Math.rint(number) : Fraction.behind(number).plus(Ratio.HALF).floor();
    }

    public static long round(double number) {
        return Fraction.behind(number) == null ? Math.round(number) : (long) rint(number);
    }

    public static int round(float number) {
        return Fraction.behind(number) == null ? Math.round(number) : (int) rint(toDouble(number));
    }

    public static double abs(double number) {
        if (Fraction.behind(number) == null) return Math.abs(number);
        return compare(number, 0.0, 0) < 0 ? negate(number) : number;
    }

    public static float abs(float number) {
        return toFloat(abs(toDouble(number)));
    }
}
