package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/** A record of what the game's own code has drawn on a component or an image. */
final class Sketch {
    private static final BufferedImage SCRAP = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    /** For each {@code Graphics} that the game has asked for. */
    private static final Map<Object, Sketch> BY_GRAPHICS = new WeakHashMap<>();

    /** That of the component which is being painted. It gets what is drawn with any other {@code Graphics}. */
    private static Sketch ofPainting;

    /** From the bottom up. */
    final List<Figure> figures = new ArrayList<>();

    /** Runs the painting of a component, or of a part of it. */
    static Sketch of(Consumer<Graphics> painting, Component component) {
        Graphics2D graphics = ready(SCRAP.createGraphics(), component);
        graphics.setClip(0, 0, component.getWidth(), component.getHeight());
        Sketch outer = ofPainting, sketch = ofPainting = new Sketch();
        try {
            painting.accept(graphics);
        } finally {
            ofPainting = outer;
        }
        return sketch;
    }

    /** Gives it the colours and the font of the component. */
    static Graphics2D ready(Graphics2D graphics, Component component) {
        graphics.setBackground(component.getBackground());
        graphics.setColor(component.getForeground());
        graphics.setFont(component.getFont());
        return graphics;
    }

    /** Null if nothing keeps what is drawn with it. */
    static Sketch behind(Object graphics) {
        return BY_GRAPHICS.getOrDefault(graphics, ofPainting);
    }

    /** Whether nobody will see the pixels that are drawn with it. */
    static boolean isScrap(Object graphics) {
        return ofPainting != null && behind(graphics) == ofPainting;
    }

    Graphics follow(Graphics graphics) {
        BY_GRAPHICS.put(graphics, this);
        return graphics;
    }

    void add(Figure figure) {
        figures.removeIf(figure::hides);
        figures.add(figure);
    }
}
