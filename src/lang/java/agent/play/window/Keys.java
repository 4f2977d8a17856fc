package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import javax.swing.Action;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;

/** The keys that a component listens for, or has bound to actions. Any component is taken to have the focus. */
public final class Keys {
    /** Those that the game's code names, as capitals. */
    private static final Set<Character> NAMED = new TreeSet<>();

    private Keys() {}

    /** Takes the constants that the game may compare a key with. If it names none, any key will do. */
    public static void expect(String constants) {
        for (char it : (constants.isEmpty() ? " " : constants).toCharArray()) {
            if (Character.isLetterOrDigit(it) || it == ' ' || it == '\n') NAMED.add(Character.toUpperCase(it));
        }
    }

    static List<Offer> of(String pane, Component component) {
        List<Offer> offers = new ArrayList<>();
        boolean isHeard = Arrays.stream(component.getKeyListeners()).anyMatch(Keys::isTheGames);
        for (char key : NAMED) {
            if (isHeard && (key == '\n' || !(component instanceof JTextComponent))) {
                String label = key == ' ' ? "space" : key == '\n' ? "enter" : "" + Character.toLowerCase(key);
                offers.add(offer(pane, label, () -> press(component, key)));
            }
        }
        if (component instanceof JComponent) addBindings(pane, (JComponent) component, offers);
        return offers;
    }

    /** Swing has listeners and actions of its own. */
    private static boolean isTheGames(Object handler) {
        return handler != null && handler.getClass().getClassLoader() != null;
    }

    private static Offer offer(String pane, String label, Runnable press) {
        return new Offer("key", pane + " " + label, label, "keys", true, null, text -> press.run());
    }

    private static void press(Component component, char key) {
        char letter = Character.toLowerCase(key);
        for (KeyListener it : component.getKeyListeners()) {
            it.keyPressed(new KeyEvent(component, KeyEvent.KEY_PRESSED, 0, 0, key, letter));
            it.keyTyped(new KeyEvent(component, KeyEvent.KEY_TYPED, 0, 0, KeyEvent.VK_UNDEFINED, letter));
            it.keyReleased(new KeyEvent(component, KeyEvent.KEY_RELEASED, 0, 0, key, letter));
        }
    }

    private static void addBindings(String pane, JComponent component, List<Offer> offers) {
        for (int condition = JComponent.WHEN_FOCUSED; condition <= JComponent.WHEN_IN_FOCUSED_WINDOW; condition++) {
            KeyStroke[] strokes = component.getInputMap(condition).keys();
            if (strokes == null) continue;
            Arrays.sort(strokes, Comparator.comparing(KeyStroke::toString));
            for (KeyStroke stroke : strokes) {
                Action action = component.getActionMap().get(component.getInputMap(condition).get(stroke));
                if (!isTheGames(action) || stroke.getKeyCode() == KeyEvent.VK_ESCAPE) continue;
                String label = stroke.toString().replaceAll("(pressed|released|typed) ", "").toLowerCase(Locale.ROOT);
                KeyEvent event =
                        new KeyEvent(component, KeyEvent.KEY_PRESSED, 0, 0, stroke.getKeyCode(), stroke.getKeyChar());
                offers.add(offer(pane, label, () -> SwingUtilities.notifyAction(action, stroke, event, component, 0)));
            }
        }
    }
}
