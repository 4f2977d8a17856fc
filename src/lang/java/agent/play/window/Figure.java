package ttt_analyze.play.window;

import java.awt.Color;
import java.awt.Rectangle;

/** One thing that is drawn. Its shape is the same wherever it stands, and in any colour. */
final class Figure {
    /** What is larger than a cell by this much lies across it, as a banner or a winning line does. */
    private static final double OVERHANG = 1.25;

    final String shape, colour;
    final Rectangle box;
    /** Whether it hides all that lies within its box. */
    final boolean isOpaque;

    Figure(String shape, String colour, Rectangle box, boolean isOpaque) {
        this.shape = shape;
        this.colour = colour;
        this.box = box;
        this.isOpaque = isOpaque;
    }

    static String nameOf(Color colour) {
        return colour == null ? "" : Integer.toHexString(colour.getRGB());
    }

    String text() {
        return shape.startsWith("text ") ? shape.substring("text ".length()) : "";
    }

    boolean fits(Rectangle cell) {
        boolean isLow = box.height <= OVERHANG * cell.height || !text().isEmpty();
        return isLow && box.width <= OVERHANG * cell.width && isCentredIn(cell);
    }

    boolean isCentredIn(Rectangle area) {
        return area.contains(box.getCenterX(), box.getCenterY());
    }

    boolean hides(Figure earlier) {
        return isOpaque && box.contains(earlier.box) || box.equals(earlier.box) && shape.equals(earlier.shape);
    }
}
