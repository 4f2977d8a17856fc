package ttt_analyze.play.window;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;

/** A component, by its window's number and the places that lead to it, or a part of one. */
final class Area {
    final String pane;
    /** Null for the whole. */
    final Rectangle box;

    Area(String pane, Rectangle box) {
        this.pane = pane;
        this.box = box;
    }

    static Area of(List<?> written) {
        List<?> box = (List<?>) written.get(1);
        int[] at = box == null ? null : box.stream().mapToInt(it -> ((Number) it).intValue()).toArray();
        return new Area((String) written.get(0), at == null ? null : new Rectangle(at[0], at[1], at[2], at[3]));
    }

    List<Object> written() {
        return Arrays.asList(pane, box == null ? null : written(box));
    }

    static List<Integer> written(Rectangle box) {
        return Arrays.asList(box.x, box.y, box.width, box.height);
    }
}
