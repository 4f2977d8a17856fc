package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.Container;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.Icon;
import javax.swing.ImageIcon;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.SwingUtilities;
import javax.swing.ToolTipManager;
import javax.swing.text.JTextComponent;
import ttt_analyze.play.Frontend;

/** The game's windows, as their user sees and clicks them. Their components are Swing's own. */
final class Windows {
    private static final int LEAST_SIDE = 24, LONGEST_MARK = 3, PICTURE_SIZE = 400;
    private static final int[] CLICK = {
        MouseEvent.MOUSE_ENTERED, MouseEvent.MOUSE_MOVED, MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED,
        MouseEvent.MOUSE_CLICKED, MouseEvent.MOUSE_EXITED,
    };

    /** Those that are shown, by their numbers. */
    final TreeMap<Integer, Window> open = new TreeMap<>();
    private final Drawings drawings;

    Windows(Drawings drawings) {
        this.drawings = drawings;
    }

    void show(Window window) {
        int number = 0;
        while (open.containsKey(number)) number++;
        if (!open.containsValue(window)) open.put(number, window);
        layOut(window);
        drawings.noteChange();
    }

    static void walk(String pane, Component component, BiConsumer<String, Component> visitor) {
        if (!component.isVisible()) return;
        visitor.accept(pane, component);
        boolean isOneControl = component instanceof JComboBox || component instanceof JSpinner;
        if (isOneControl || !(component instanceof Container)) return;
        Component[] children = ((Container) component).getComponents();
        for (int place = 0; place < children.length; place++) walk(pane + "/" + place, children[place], visitor);
    }

    /** Even if it is not shown yet, since a game may measure its parts after {@code pack}. */
    static void layOut(Window window) {
        Desk.get().drawings.ignoringRepaints(() -> {
            window.doLayout();
            walk("", window.getRootPane(), (pane, it) -> {
                it.invalidate();
                it.doLayout();
            });
        });
    }

    /** The components that the user can get at, by their panes. */
    Map<String, Component> reachable() {
        Map<String, Component> all = new LinkedHashMap<>();
        boolean hasModal = open.values().stream().anyMatch(Window::isModal);
        open.forEach((number, window) -> {
            layOut(window);
            if (window.isModal() == hasModal) walk(number.toString(), window, all::put);
        });
        return all;
    }

    /** Null if it is not shown. */
    private Component find(String pane) {
        String[] steps = pane.split("/");
        Component found = open.get(Integer.valueOf(steps[0]));
        for (int step = 1; step < steps.length && found != null; step++) {
            int place = Integer.parseInt(steps[step]);
            found = place < ((Container) found).getComponentCount() ? ((Container) found).getComponent(place) : null;
            if (found != null && !found.isVisible()) return null;
        }
        return found;
    }

    List<Figure> drawingOf(Component component) {
        return drawings.of(component);
    }

    static String textOf(Component it) {
        String text = it instanceof AbstractButton ? ((AbstractButton) it).getText()
                : it instanceof JLabel ? ((JLabel) it).getText()
                : it instanceof JTextComponent ? ((JTextComponent) it).getText() : null;
        return text == null ? "" : (text.startsWith("<html>") ? text.replaceAll("<[^>]*>", " ") : text).trim();
    }

    /** The shapes and colours of all that could be a mark there. */
    List<List<String>> look(Area area) {
        List<List<String>> look = new ArrayList<>();
        Component component = find(area.pane);
        if (component != null && area.box == null) walk("", component, (pane, it) -> addLook(it, look));
        for (Figure it : area.box == null ? Collections.<Figure>emptyList() : drawingOf(component)) {
            if (it.fits(area.box)) look.add(Arrays.asList(it.shape, it.colour));
        }
        look.removeIf(figure
                -> figure.get(0).startsWith("text ") && figure.get(0).length() > "text ".length() + LONGEST_MARK);
        return look;
    }

    private void addLook(Component it, List<List<String>> look) {
        look.add(Arrays.asList("ground", Figure.nameOf(it.getBackground())));
        Icon icon = it instanceof AbstractButton ? ((AbstractButton) it).getIcon()
                : it instanceof JLabel           ? ((JLabel) it).getIcon()
                                                 : null;
        if (icon instanceof ImageIcon) {
            look.add(Arrays.asList("image " + Pictures.nameOf((ImageIcon) icon), ""));
        } else if (icon != null) {
            for (Figure figure : Sketch.of(graphics -> icon.paintIcon(it, graphics, 0, 0), it).figures) {
                look.add(Arrays.asList(figure.shape, figure.colour));
            }
        }
        if (!textOf(it).isEmpty()) look.add(Arrays.asList("text " + textOf(it), Figure.nameOf(it.getForeground())));
        for (Figure figure : drawingOf(it)) look.add(Arrays.asList(figure.shape, figure.colour));
    }

    String appearance() {
        StringBuilder all = new StringBuilder();
        reachable().forEach((pane, it) -> {
            List<List<String>> look = new ArrayList<>();
            addLook(it, look);
            all.append(pane).append(look).append(it instanceof AbstractButton && ((AbstractButton) it).isSelected());
            if (it instanceof JComboBox) all.append(((JComboBox<?>) it).getSelectedIndex());
            if (it instanceof JSlider) all.append(((JSlider) it).getValue());
            if (it instanceof JSpinner) all.append(((JSpinner) it).getValue());
        });
        return all.toString();
    }

    Map<Object, Object> plan() {
        List<Object> tiles = new ArrayList<>(), sheets = new ArrayList<>();
        reachable().forEach((pane, it) -> {
            boolean isLeaf = !(it instanceof Container) || ((Container) it).getComponentCount() == 0;
            Rectangle bounds = new Rectangle(it.getSize()),
                      place = SwingUtilities.convertRectangle(it, bounds, Window.around(it));
            if (isLeaf && !bounds.isEmpty()) tiles.add(tile(pane.split("/")[0], new Area(pane, null), place));
            List<Object> rules = new ArrayList<>();
            for (Figure figure : drawingOf(it)) {
                Rectangle box = figure.box;
                int least = Math.min(box.width, box.height);
                if (8 * least < Math.max(box.width, box.height)) rules.add(Area.written(box));
                if (least >= LEAST_SIDE && figure.text().isEmpty())
                    tiles.add(tile(pane + " " + box.getSize(), new Area(pane, box), box));
            }
            if (drawings.has(it) && !(it instanceof AbstractButton)) {
                sheets.add(Frontend.object("pane", pane, "bounds", Area.written(bounds), "rules", rules));
            }
        });
        return Frontend.object("tiles", tiles, "sheets", sheets);
    }

    private static Object tile(String kind, Area area, Rectangle place) {
        return Frontend.object("kind", kind, "area", area.written(), "place", Area.written(place));
    }

    static boolean takesClicks(Component it) {
        return Arrays.stream(it.getMouseListeners()).anyMatch(listener -> !(listener instanceof ToolTipManager))
                || overrides(it.getClass(), "processMouseEvent");
    }

    /** Whether the game's own code in that class or above it has a method whose name matches. */
    static boolean overrides(Class<?> type, String name) {
        if (type == Window.class || type.getName().matches("javax?\\..*")) return false;
        return Arrays.stream(type.getDeclaredMethods()).anyMatch(it -> it.getName().matches(name))
                || overrides(type.getSuperclass(), name);
    }

    /** Queues the events of a click in its middle. They go to the innermost component that listens. */
    void click(Area area) {
        Component component = find(area.pane);
        if (component == null || !reachable().containsKey(area.pane)) return;
        Rectangle box = area.box != null ? area.box : new Rectangle(component.getSize());
        Point middle = new Point((int) box.getCenterX(), (int) box.getCenterY());
        Component under = SwingUtilities.getDeepestComponentAt(component, middle.x, middle.y);
        while (under != null && !takesClicks(under)) under = under.getParent();
        if (under == null) return;
        Component target = under;
        Point at = SwingUtilities.convertPoint(component, middle, target);
        for (int kind : CLICK) {
            int held = kind == MouseEvent.MOUSE_PRESSED ? MouseEvent.BUTTON1_DOWN_MASK : 0;
            int button = kind <= MouseEvent.MOUSE_RELEASED ? MouseEvent.BUTTON1 : MouseEvent.NOBUTTON;
            MouseEvent event = new MouseEvent(target, kind, 0, held, at.x, at.y, at.x, at.y, 1, false, button);
            Desk.get().events.add(() -> target.dispatchEvent(event));
        }
    }

    /** Of the window that has the area, as PNG. Empty if it cannot be made. */
    byte[] picture(Area area) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            Window window = Window.around(find(area.pane));
            layOut(window);
            double scale = Math.min(1.0, (double) PICTURE_SIZE / Math.max(window.getWidth(), window.getHeight()));
            BufferedImage image = new BufferedImage(
                    (int) (scale * window.getWidth()), (int) (scale * window.getHeight()), BufferedImage.TYPE_INT_RGB);
            Graphics2D graphics = image.createGraphics();
            graphics.scale(scale, scale);
            window.paint(graphics.create());
            drawings.overlay(window, graphics);
            ImageIO.write(image, "png", file);
        } catch (IOException | RuntimeException unpainted) {
            file.reset();
        }
        return file.toByteArray();
    }
}
