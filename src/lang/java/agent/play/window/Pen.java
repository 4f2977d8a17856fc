package ttt_analyze.play.window;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.ImageObserver;
import java.util.ArrayList;
import javax.swing.ImageIcon;

/** Stands in for the methods of {@code Graphics}. Each adds a figure to a sketch, and then draws. */
public final class Pen {
    private Pen() {}

    /** Gives the graphics back, for the real drawing. */
    private static Graphics2D record(Object graphics, String shape, Shape place, boolean fillsItsBox) {
        Graphics2D real = (Graphics2D) graphics;
        add(real, shape, Figure.nameOf(real.getColor()), place, fillsItsBox && real.getColor().getAlpha() == 255);
        return real;
    }

    private static Graphics2D record(Object graphics, String shape, int x, int y, int width, int height) {
        return record(graphics, shape, new Rectangle(x, y, width, height), false);
    }

    private static void add(Graphics2D graphics, String shape, String colour, Shape place, boolean isOpaque) {
        Sketch sketch = Sketch.behind(graphics);
        Rectangle box = graphics.getTransform().createTransformedShape(place).getBounds();
        if (sketch != null) sketch.add(new Figure(shape, colour, box, isOpaque));
    }

    private static String nameOf(Shape shape) {
        if (!(shape instanceof Line2D)) return shape.getClass().getName();
        Line2D line = (Line2D) shape;
        return "line " + (int) Math.signum((line.getX2() - line.getX1()) * (line.getY2() - line.getY1()));
    }

    public static Object create(Object graphics) {
        Graphics copy = ((Graphics) graphics).create();
        Sketch sketch = Sketch.behind(graphics);
        return sketch == null ? copy : sketch.follow(copy);
    }

    public static Object create(Object graphics, int x, int y, int width, int height) {
        Graphics copy = (Graphics) create(graphics);
        copy.translate(x, y);
        copy.clipRect(0, 0, width, height);
        return copy;
    }

    public static void draw(Object graphics, Object shape) {
        record(graphics, nameOf((Shape) shape), (Shape) shape, false).draw((Shape) shape);
    }

    public static void fill(Object graphics, Object shape) {
        record(graphics, "filled " + nameOf((Shape) shape), (Shape) shape, shape instanceof Rectangle2D)
                .fill((Shape) shape);
    }

    public static void drawLine(Object graphics, int x1, int y1, int x2, int y2) {
        draw(graphics, new Line2D.Float(x1, y1, x2, y2));
    }

    public static void drawPolyline(Object graphics, Object xs, Object ys, int count) {
        int[] x = (int[]) xs, y = (int[]) ys;
        for (int end = 1; end < count; end++) drawLine(graphics, x[end - 1], y[end - 1], x[end], y[end]);
    }

    public static void drawPolygon(Object graphics, Object polygon) {
        draw(graphics, polygon);
    }

    public static void drawPolygon(Object graphics, Object xs, Object ys, int count) {
        draw(graphics, new Polygon((int[]) xs, (int[]) ys, count));
    }

    public static void fillPolygon(Object graphics, Object polygon) {
        fill(graphics, polygon);
    }

    public static void fillPolygon(Object graphics, Object xs, Object ys, int count) {
        fill(graphics, new Polygon((int[]) xs, (int[]) ys, count));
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

    public static void fillArc(Object graphics, int x, int y, int width, int height, int start, int angle) {
        record(graphics, "sector", x, y, width, height).fillArc(x, y, width, height, start, angle);
    }

    public static void drawRect(Object graphics, int x, int y, int width, int height) {
        record(graphics, "frame", x, y, width, height).drawRect(x, y, width, height);
    }

    public static void fillRect(Object graphics, int x, int y, int width, int height) {
        record(graphics, "block", new Rectangle(x, y, width, height), true).fillRect(x, y, width, height);
    }

    public static void clearRect(Object graphics, int x, int y, int width, int height) {
        Graphics2D real = (Graphics2D) graphics;
        add(real, "block", Figure.nameOf(real.getBackground()), new Rectangle(x, y, width, height), true);
        real.clearRect(x, y, width, height);
    }

    public static void draw3DRect(Object graphics, int x, int y, int width, int height, boolean isRaised) {
        drawRect(graphics, x, y, width, height);
    }

    public static void fill3DRect(Object graphics, int x, int y, int width, int height, boolean isRaised) {
        fillRect(graphics, x, y, width, height);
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
        Graphics2D real = (Graphics2D) graphics;
        Image picture = (Image) image;
        Sketch drawn = Drawings.onImage(picture);
        if (drawn == null || drawn.figures.isEmpty()) {
            add(real, "image " + Pictures.nameOf(picture), "", new Rectangle(x, y, width, height), false);
        } else {
            AffineTransform placing = AffineTransform.getTranslateInstance(x, y);
            placing.scale((double) width / picture.getWidth(null), (double) height / picture.getHeight(null));
            for (Figure it : new ArrayList<>(drawn.figures)) {
                add(real, it.shape, it.colour, placing.createTransformedShape(it.box), it.isOpaque);
            }
        }
        return Sketch.isScrap(real) || real.drawImage(picture, x, y, width, height, (ImageObserver) observer);
    }

    /** A part of an image, as of a sheet of sprites. */
    public static boolean drawImage(Object graphics, Object image, int left, int top, int right, int bottom, int x1,
            int y1, int x2, int y2, Object observer) {
        if (image == null) return true;
        Graphics2D real = (Graphics2D) graphics;
        String shape = "image " + Pictures.nameOf((Image) image) + " " + x1 + " " + y1;
        add(real, shape, "", new Rectangle(left, top, right - left, bottom - top), false);
        return Sketch.isScrap(real)
                || real.drawImage((Image) image, left, top, right, bottom, x1, y1, x2, y2, (ImageObserver) observer);
    }
}
