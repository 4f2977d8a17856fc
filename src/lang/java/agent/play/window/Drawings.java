package ttt_analyze.play.window;

import java.awt.AlphaComposite;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.JComponent;
import javax.swing.RepaintManager;
import javax.swing.SwingUtilities;
import javax.swing.ToolTipManager;
import ttt_analyze.play.Checkpoint;

/** What the game has drawn on its components in one run: as they are painted, or through {@code getGraphics}. */
public final class Drawings {
    private static final ClassValue<Boolean> PAINTS_ITSELF = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Windows.overrides(type, "paint") || JComponent.class.isAssignableFrom(type)
                    && Windows.overrides(type, "paint(Component|Children)");
        }
    };
    private static final Map<Image, Sketch> ON_IMAGES = new WeakHashMap<>();

    /** What is drawn straight on a component. It stays until that part is painted again. */
    private static final class Layer {
        final Sketch sketch = new Sketch();
        final BufferedImage pixels;

        Layer(Component component) {
            int width = Math.max(component.getWidth(), 1), height = Math.max(component.getHeight(), 1);
            pixels = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        }

        void erase(Rectangle area) {
            sketch.figures.removeIf(it -> it.isCentredIn(area));
            Graphics2D graphics = pixels.createGraphics();
            graphics.setComposite(AlphaComposite.Clear);
            graphics.fill(area);
        }
    }

    private final Map<Component, Sketch> painted = new IdentityHashMap<>();
    private final Map<Component, Layer> layers = new IdentityHashMap<>();
    /** What the next painting does to the layers. */
    private final List<Runnable> erasures = new ArrayList<>();
    private boolean areStale, isPainting, isDeaf;

    Drawings() {}

    static void noteRepaints() {
        RepaintManager manager = new RepaintManager() {
            @Override
            public void addDirtyRegion(JComponent component, int x, int y, int width, int height) {
                Desk.get().drawings.noteRepaint(component, new Rectangle(x, y, width, height));
            }

            @Override
            public synchronized void addInvalidComponent(JComponent component) {
                Desk.get().drawings.noteChange();
            }
        };
        manager.setDoubleBufferingEnabled(false);
        RepaintManager.setCurrentManager(manager);
        ToolTipManager.sharedInstance().setEnabled(false);
    }

    void noteChange() {
        areStale |= !isDeaf;
    }

    private void noteRepaint(Component source, Rectangle area) {
        if (isDeaf) return;
        areStale = true;
        layers.forEach((component, layer) -> {
            if (Window.around(component) != Window.around(source)) return;
            erasures.add(() -> layer.erase(SwingUtilities.convertRectangle(source, area, component)));
        });
    }

    /** For work of ours that the game would not have done. */
    void ignoringRepaints(Runnable work) {
        boolean wasDeaf = isDeaf;
        isDeaf = true;
        try {
            work.run();
        } finally {
            isDeaf = wasDeaf;
        }
    }

    boolean areStale() {
        return areStale;
    }

    /** Runs the game's own painting, if it has asked for that. */
    void refresh(Collection<Window> windows) {
        if (!areStale || isPainting) return;
        areStale = false;
        isPainting = true;
        erasures.forEach(Runnable::run);
        erasures.clear();
        for (Window window : new ArrayList<>(windows)) {
            List<Component> painters = new ArrayList<>();
            Windows.walk("", window, (pane, it) -> {
                if (PAINTS_ITSELF.get(it.getClass())) painters.add(it);
            });
            if (!painters.isEmpty()) Windows.layOut(window);
            for (Component it : painters) Desk.get().dispatch(() -> painted.put(it, Sketch.of(it::paint, it)));
        }
        isPainting = false;
    }

    boolean has(Component component) {
        return painted.containsKey(component) || layers.containsKey(component);
    }

    List<Figure> of(Component component) {
        Sketch all = new Sketch();
        if (painted.containsKey(component)) all.figures.addAll(painted.get(component).figures);
        if (layers.containsKey(component)) layers.get(component).sketch.figures.forEach(all::add);
        return all.figures;
    }

    /** Adds the layers to a picture of the window. */
    void overlay(Window window, Graphics2D picture) {
        layers.forEach((component, layer) -> {
            Point corner = SwingUtilities.convertPoint(component, 0, 0, window);
            if (Window.around(component) == window) picture.drawImage(layer.pixels, corner.x, corner.y, null);
        });
    }

    /** Null unless the game has drawn on it. */
    static Sketch onImage(Image image) {
        return ON_IMAGES.get(image);
    }

    public static Object getGraphics(Object target) {
        if (target instanceof Image) return createGraphics(target);
        Checkpoint.distrustConstants();
        Component component = (Component) target;
        Layer layer = Desk.get().drawings.layers.computeIfAbsent(component, Layer::new);
        return layer.sketch.follow(Sketch.ready(layer.pixels.createGraphics(), component));
    }

    public static Object createGraphics(Object image) {
        Checkpoint.distrustConstants();
        Pictures.forget((Image) image);
        return ON_IMAGES.computeIfAbsent((Image) image, it -> new Sketch()).follow(((Image) image).getGraphics());
    }

    public static Object createGraphics(Object environment, Object image) {
        return createGraphics(image);
    }

    public static Object createImage(Object component, int width, int height) {
        return new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    }
}
