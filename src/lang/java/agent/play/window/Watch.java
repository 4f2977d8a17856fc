package ttt_analyze.play.window;

import java.util.ArrayList;
import java.util.List;

/** The cells of a board, as they last looked. */
final class Watch {
    final List<Area> cells = new ArrayList<>();
    /** For each cell, the shape and the colour of each figure. */
    List<List<List<String>>> looks;

    /** Those at the user's click, until it is answered. */
    private List<List<List<String>>> before;
    private int clicked;

    Watch(List<?> areas) {
        for (Object area : areas) cells.add(Area.of((List<?>) area));
    }

    /** Whether they have changed. */
    boolean lookAt(Windows windows) {
        List<List<List<String>>> earlier = looks;
        looks = new ArrayList<>();
        for (Area cell : cells) looks.add(windows.look(cell));
        return !cells.isEmpty() && !looks.equals(earlier);
    }

    void expectAnswerTo(int cell) {
        before = looks;
        clicked = cell;
    }

    void expectNothing() {
        before = null;
        clicked = 0;
    }

    /** Whether, for the first time since the click, another cell has gained a figure. */
    boolean takeAnswer() {
        for (int cell = 0; before != null && cell < cells.size(); cell++) {
            List<String> gained = shapes(looks.get(cell));
            shapes(before.get(cell)).forEach(gained::remove);
            if (cell == clicked || gained.isEmpty()) continue;
            expectNothing();
            return true;
        }
        return false;
    }

    private static List<String> shapes(List<List<String>> look) {
        List<String> shapes = new ArrayList<>();
        for (List<String> figure : look) shapes.add(figure.get(0));
        return shapes;
    }
}
