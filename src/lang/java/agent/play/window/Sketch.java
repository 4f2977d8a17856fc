package ttt_analyze.play.window;

import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.awt.image.ImageObserver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.ImageIcon;

/** A record of what a component's own code paints. The public methods stand in for those of {@code Graphics}. */
public final class Sketch {
    /** One thing that is drawn. Its shape is the same wherever it stands, and in any colour. */
    static final class Figure {
        /** What is larger than a cell by this much lies across it, as a banner or a winning line does. */
        private static final double OVERHANG = 1.25;

        final String shape, colour;
        final Rectangle box;

        Figure(String shape, String colour, Rectangle box) {
            this.shape = shape;
            this.colour = colour;
            this.box = box;
        }

        String text() {
            return shape.startsWith("text ") ? shape.substring("text ".length()) : "";
        }

        boolean fits(Rectangle cell) {
            boolean isLow = box.height <= OVERHANG * cell.height || !text().isEmpty();
            return isLow && box.width <= OVERHANG * cell.width && cell.contains(box.getCenterX(), box.getCenterY());
        }
    }

    /** An image is known by a copy of this size. */
    private static final int THUMBNAIL = 16;

    private static final BufferedImage SCRAP = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    private static final Map<Image, String> CHECKSUMS = new WeakHashMap<>();
    private static final ClassValue<Boolean> PAINTERS = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Windows.overrides(type, "paint(Component)?");
        }
    };

    /** Those of the component that is being painted, if any. */
    private static List<Figure> figures;

    private Sketch() {}

    static boolean paintsItself(Component component) {
        return PAINTERS.get(component.getClass());
    }

    static List<Figure> of(Component component) {
        List<Figure> drawn = figures = new ArrayList<>();
        Graphics2D graphics = SCRAP.createGraphics();
        graphics.setClip(0, 0, component.getWidth(), component.getHeight());
        try {
            component.paint(graphics);
        } finally {
            figures = null;
        }
        return drawn;
    }

    static String nameOf(Color colour) {
        return colour == null ? "" : Integer.toHexString(colour.getRGB());
    }

    static String checksum(Image image) {
        return image == null ? "" : CHECKSUMS.computeIfAbsent(image, it -> {
            BufferedImage small = new BufferedImage(THUMBNAIL, THUMBNAIL, BufferedImage.TYPE_INT_ARGB);
            Image loaded = new ImageIcon(it).getImage();
            // Scaled as it is drawn, a copy of a file would be loaded anew.
            small.createGraphics().drawImage(
                    loaded, 0, 0, THUMBNAIL, THUMBNAIL, 0, 0, loaded.getWidth(null), loaded.getHeight(null), null);
            return Integer.toHexString(Arrays.hashCode(small.getRGB(0, 0, THUMBNAIL, THUMBNAIL, null, 0, THUMBNAIL)));
        });
    }

    /** Gives the graphics back, for the real drawing. */
    private static Graphics2D record(Object graphics, String shape, Shape place, boolean isOpaque) {
        Graphics2D real = (Graphics2D) graphics;
        if (figures == null) return real;
        Rectangle box = real.getTransform().createTransformedShape(place).getBounds();
        if (isOpaque && real.getColor().getAlpha() == 255) figures.removeIf(it -> box.contains(it.box));
        figures.add(new Figure(shape, shape.startsWith("image") ? "" : nameOf(real.getColor()), box));
        return real;
    }

    private static Graphics2D record(Object graphics, String shape, int x, int y, int width, int height) {
        return record(graphics, shape, new Rectangle(x, y, width, height), false);
    }

    private static String nameOf(Shape shape) {
        if (!(shape instanceof Line2D)) return shape.getClass().getName();
        Line2D line = (Line2D) shape;
        return "line " + (int) Math.signum((line.getX2() - line.getX1()) * (line.getY2() - line.getY1()));
    }

    public static void draw(Object graphics, Object shape) {
        record(graphics, nameOf((Shape) shape), (Shape) shape, false).draw((Shape) shape);
    }

    public static void fill(Object graphics, Object shape) {
        record(graphics, nameOf((Shape) shape), (Shape) shape, false).fill((Shape) shape);
    }

    public static void drawLine(Object graphics, int x1, int y1, int x2, int y2) {
        draw(graphics, new Line2D.Float(x1, y1, x2, y2));
    }

    public static void drawOval(Object graphics, int x, int y, int width, int height) {
        record(graphics, "oval", x, y, width, height).drawOval(x, y, width, height);
    }

    public static void fillOval(Object graphics, int x, int y, int width, int height) {
        record(graphics, "disc", x, y, width, height).fillOval(x, y, width, height);
    }

    public static void drawArc(Object graphics, int x, int y, int width, int height, int start, int angle) {
        record(graphics, "arc", x, y, width, height).drawArc(x, y, width, height, start, angle);
    }

    public static void drawRect(Object graphics, int x, int y, int width, int height) {
        record(graphics, "frame", x, y, width, height).drawRect(x, y, width, height);
    }

    public static void fillRect(Object graphics, int x, int y, int width, int height) {
        record(graphics, "block", new Rectangle(x, y, width, height), true).fillRect(x, y, width, height);
    }

    public static void drawRoundRect(Object graphics, int x, int y, int width, int height, int across, int down) {
        record(graphics, "frame", x, y, width, height).drawRoundRect(x, y, width, height, across, down);
    }

    public static void fillRoundRect(Object graphics, int x, int y, int width, int height, int across, int down) {
        record(graphics, "block", x, y, width, height).fillRoundRect(x, y, width, height, across, down);
    }

    public static void drawString(Object graphics, Object text, int x, int y) {
        drawString(graphics, text, (float) x, (float) y);
    }

    public static void drawString(Object graphics, Object text, float x, float y) {
        Rectangle box =
                ((Graphics) graphics).getFontMetrics().getStringBounds((String) text, (Graphics) graphics).getBounds();
        box.translate((int) x, (int) y);
        String words = ((String) text).trim();
        if (!words.isEmpty()) record(graphics, "text " + words, box, false).drawString((String) text, x, y);
    }

    public static boolean drawImage(Object graphics, Object image, int x, int y, Object observer) {
        if (image == null) return true;
        ImageIcon loaded = new ImageIcon((Image) image);
        return drawImage(graphics, image, x, y, loaded.getIconWidth(), loaded.getIconHeight(), observer);
    }

    public static boolean drawImage(
            Object graphics, Object image, int x, int y, int width, int height, Object observer) {
        if (image == null) return true;
        Graphics2D real = record(graphics, "image " + checksum((Image) image), x, y, width, height);
        return figures != null || real.drawImage((Image) image, x, y, width, height, (ImageObserver) observer);
    }
}
