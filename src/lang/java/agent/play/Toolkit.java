package ttt_analyze.play;

import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Font;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is known of the objects of Swing and AWT, and of our stand-ins for them. */
final class Toolkit {
    /** agent.rs opens most of these packages. */
    private static final Pattern CLASSES = Pattern.compile(
            "(java\\.(awt|beans)|javax|sun\\.(awt|font|java2d|swing)|ttt_analyze\\.play\\.(window|threads))\\..*"
            + "|java\\.util\\.IdentityHashMap.*");
    private static final Pattern CONSTANTS = Pattern.compile(
            "java\\.awt\\.(AWTKeyStroke|BasicStroke|Color|ComponentOrientation|Cursor|Font(Metrics)?|Graphics|Image)"
            + "|java\\.awt\\.Toolkit|javax\\.swing\\.(ToolTipManager|UIDefaults|text\\.(StyleContext|View))"
            + "|javax\\.sound\\.sampled\\.Audio\\w+|java\\.(net\\.URL|security\\.AccessControlContext)"
            + "|java\\.lang\\.(ref\\.Reference(Queue)?|reflect\\.Proxy)"
            + "|sun\\.(awt\\.AppContext|java2d\\.pipe\\.Region|util\\.logging\\.PlatformLogger)"
            + "|ttt_analyze\\.play\\.threads\\.Scheduler\\$Turn");

    /** The hash of an object means nothing in another process. */
    private static final long PROCESS = new SplittableRandom().nextLong();

    private Toolkit() {}

    static boolean owns(Class<?> type) {
        return CLASSES.matcher(type.getName()).matches();
    }

    /** Whether nothing in it changes that a move could depend on, as in a font or a cache. */
    static boolean isConstant(Class<?> type) {
        return type != null && (CONSTANTS.matcher(type.getName()).matches() || isConstant(type.getSuperclass()));
    }

    /** A colour or a font that the game has made is as good as its like. Any other constant is only itself. */
    static String nameOf(Object constant) {
        if (constant.getClass() == Font.class) return constant + " " + constant.hashCode();
        if (constant.getClass() == Color.class && !isNamed(constant)) return "colour " + ((Color) constant).getRGB();
        return PROCESS + " " + System.identityHashCode(constant);
    }

    /** Students compare with these by {@code ==}. */
    private static boolean isNamed(Object colour) {
        return Stream.of(Color.BLACK, Color.BLUE, Color.CYAN, Color.DARK_GRAY, Color.GRAY, Color.GREEN,
                Color.LIGHT_GRAY, Color.MAGENTA, Color.ORANGE, Color.PINK, Color.RED, Color.WHITE, Color.YELLOW)
                .anyMatch(it -> it == colour);
    }

    /** The objects that the game can get from this one without ending a {@link Stretch}. */
    static List<Object> neighboursOf(Object object) {
        List<Object> all = new ArrayList<>();
        if (object instanceof Component) all.add(((Component) object).getParent());
        if (object instanceof Container) all.addAll(Arrays.asList(((Container) object).getComponents()));
        return all;
    }
}
