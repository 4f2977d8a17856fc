package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.GridLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JTextField;

/** Stands in for {@code JOptionPane}. A message is dismissed at once, and a question waits for the user. */
public final class Dialogs {
    /** The buttons of each type of options, from {@code DEFAULT_OPTION} on. A button's place is its value. */
    private static final String[][] BUTTONS = {{"OK"}, {"Yes", "No"}, {"Yes", "No", "Cancel"}, {"OK", null, "Cancel"}};

    /** Some games make one, only to call these on it. */
    public Dialogs() {}

    /** The parts of a message: texts and components. */
    private static Stream<Object> partsOf(Object message) {
        return message instanceof Object[] ? Arrays.stream((Object[]) message).flatMap(Dialogs::partsOf)
                                           : Stream.of(message);
    }

    private static String textOf(Object message) {
        List<String> texts = new ArrayList<>();
        partsOf(message).forEach(part -> {
            if (!(part instanceof Component)) texts.add(String.valueOf(part));
            else Windows.walk("", (Component) part, (pane, it) -> texts.add(Windows.textOf(it)));
        });
        texts.removeIf(String::isEmpty);
        return String.join(" ", texts);
    }

    private static boolean hasControls(Object message) {
        return partsOf(message).anyMatch(part -> part instanceof Component && Offers.areIn((Component) part));
    }

    /** Shows a message that has controls of its own as a window, with a button for each option that is not null. */
    private static int chooseInWindow(Object message, Object[] options) {
        Window dialog = new Window(null, true);
        dialog.setLayout(new GridLayout(0, 1));
        partsOf(message).forEach(it -> dialog.add(it instanceof Component ? (Component) it : new JLabel(textOf(it))));
        int[] chosen = {JOptionPane.CLOSED_OPTION};
        for (int place = 0; place < options.length; place++) {
            if (options[place] == null) continue;
            int value = place;
            JButton button = new JButton(textOf(options[place]));
            button.addActionListener(event -> {
                chosen[0] = value;
                dialog.dispose();
            });
            dialog.add(options[place] instanceof Component ? (Component) options[place] : button);
        }
        dialog.setVisible(true);
        return chosen[0];
    }

    private static List<String> textsOf(Object[] options) {
        List<String> texts = new ArrayList<>();
        for (Object option : options) texts.add(option == null ? null : textOf(option));
        return texts;
    }

    private static int choose(Object message, Object[] options) {
        if (hasControls(message) || hasControls(options)) return chooseInWindow(message, options);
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
        if (!hasControls(message)) return Desk.get().ask(textOf(message), Arrays.asList());
        JTextField field = new JTextField();
        return chooseInWindow(new Object[] {message, field}, BUTTONS[0]) == 0 ? field.getText() : null;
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
