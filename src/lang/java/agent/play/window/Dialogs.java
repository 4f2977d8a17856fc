package ttt_analyze.play.window;

import java.awt.Component;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.Icon;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import ttt_analyze.play.Frontend;

/** Stands in for {@code JOptionPane}. A message is dismissed at once, and a question waits for the user. */
public final class Dialogs {
    /** The buttons of each type of options, from {@code DEFAULT_OPTION} on. A button's place is its value. */
    private static final String[][] BUTTONS = {{"OK"}, {"Yes", "No"}, {"Yes", "No", "Cancel"}, {"OK", null, "Cancel"}};

    private Dialogs() {}

    private static String textOf(Object message) {
        if (message instanceof JLabel) return Windows.textOf((JLabel) message);
        if (message instanceof Component) throw Frontend.unmodelled("a JOptionPane with components in it");
        return message instanceof Object[] ? String.join(" ", textsOf((Object[]) message)) : String.valueOf(message);
    }

    private static List<String> textsOf(Object[] options) {
        List<String> texts = new ArrayList<>();
        for (Object option : options) texts.add(option == null ? null : textOf(option));
        return texts;
    }

    private static int choose(Object message, Object[] options) {
        List<String> texts = textsOf(options), offered = new ArrayList<>(texts);
        offered.remove(null);
        if (offered.size() > 1) return texts.indexOf(Desk.get().ask(textOf(message), offered));
        Desk.get().tell(textOf(message));
        return 0;
    }

    public static void showMessageDialog(Component parent, Object message) {
        choose(message, BUTTONS[0]);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int kind) {
        showMessageDialog(parent, message);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int kind, Icon icon) {
        showMessageDialog(parent, message);
    }

    public static int showConfirmDialog(Component parent, Object message) {
        return showConfirmDialog(parent, message, "", JOptionPane.YES_NO_CANCEL_OPTION);
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int type) {
        return choose(message, BUTTONS[type - JOptionPane.DEFAULT_OPTION]);
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int type, int kind) {
        return showConfirmDialog(parent, message, title, type);
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int type, int kind, Icon icon) {
        return showConfirmDialog(parent, message, title, type);
    }

    public static int showOptionDialog(Component parent, Object message, String title, int type, int kind, Icon icon,
            Object[] options, Object usual) {
        return options == null ? showConfirmDialog(parent, message, title, type) : choose(message, options);
    }

    public static String showInputDialog(Object message) {
        return Desk.get().ask(textOf(message), Arrays.asList());
    }

    public static String showInputDialog(Object message, Object usual) {
        return showInputDialog(message);
    }

    public static String showInputDialog(Component parent, Object message) {
        return showInputDialog(message);
    }

    public static String showInputDialog(Component parent, Object message, Object usual) {
        return showInputDialog(message);
    }

    public static String showInputDialog(Component parent, Object message, String title, int kind) {
        return showInputDialog(message);
    }

    public static Object showInputDialog(
            Component parent, Object message, String title, int kind, Icon icon, Object[] options, Object usual) {
        return options == null ? showInputDialog(message) : options[choose(message, options)];
    }
}
