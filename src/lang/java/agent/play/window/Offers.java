package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JRadioButton;
import javax.swing.JRadioButtonMenuItem;
import javax.swing.JScrollBar;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.JTabbedPane;
import javax.swing.JTextField;
import javax.swing.SpinnerListModel;
import javax.swing.SpinnerModel;
import javax.swing.SpinnerNumberModel;
import ttt_analyze.play.Frontend;

/** All that the user can work in the open windows. */
final class Offers {
    /** Of a longer list, only the ends are offered. */
    private static final int MOST_VALUES = 8;

    private final List<Offer> all = new ArrayList<>();
    private final Windows windows;
    /** The text of the latest label. */
    private String caption = "";

    private Offers(Windows windows) {
        this.windows = windows;
    }

    static List<Offer> of(Windows windows) {
        Offers offers = new Offers(windows);
        windows.reachable().forEach(offers::add);
        return offers.all;
    }

    /** Whether a component has anything to work but its scroll bars. */
    static boolean areIn(Component component) {
        Offers offers = new Offers(Desk.get().windows);
        Windows.walk("", component, offers::add);
        return !offers.all.isEmpty();
    }

    private void add(String pane, Component it) {
        Area area = new Area(pane, null);
        String group = pane.replaceFirst("/\\d+$", "");
        if (it instanceof JLabel && !Windows.textOf(it).isEmpty()) caption = Windows.textOf(it);
        if (!it.isEnabled() || it.getParent() instanceof JScrollBar) return;
        all.addAll(Keys.of(pane, it));
        if (it instanceof JMenu) {
            addMenu(pane, (JMenu) it);
        } else if (it instanceof JComboBox) {
            JComboBox<?> box = (JComboBox<?>) it;
            addValues(pane, 0, box.getItemCount() - 1, box::getItemAt, box::setSelectedIndex);
        } else if (it instanceof JList) {
            JList<?> list = (JList<?>) it;
            addValues(pane, 0, list.getModel().getSize() - 1, list.getModel()::getElementAt, list::setSelectedIndex);
        } else if (it instanceof JSlider) {
            addValues(pane, ((JSlider) it).getMinimum(), ((JSlider) it).getMaximum(),
                    value -> value, ((JSlider) it)::setValue);
        } else if (it instanceof JSpinner) {
            addSpinner(pane, ((JSpinner) it).getModel());
        } else if (it instanceof JTabbedPane) {
            JTabbedPane tabs = (JTabbedPane) it;
            addValues(pane, 0, tabs.getTabCount() - 1, tabs::getTitleAt, tabs::setSelectedIndex);
        } else if (it instanceof JTextField && ((JTextField) it).isEditable()) {
            all.add(new Offer("field", pane, caption, pane, true, area, text -> type((JTextField) it, text)));
        } else if (it instanceof AbstractButton || it instanceof JLabel && Windows.takesClicks(it)) {
            all.add(new Offer("widget", pane, Windows.textOf(it), group, it instanceof JRadioButton, area,
                    text -> windows.click(area)));
        } else {
            for (Figure figure : windows.drawingOf(it)) addDrawn(pane, figure);
        }
    }

    private static void type(JTextField field, String text) {
        field.setText(text);
        if (field.getActionListeners().length > 0) field.postActionEvent();
    }

    private void addDrawn(String pane, Figure figure) {
        Rectangle box = figure.box;
        Area area = new Area(pane, box);
        if (figure.text().isEmpty() && !figure.shape.startsWith("image")) return;
        all.add(new Offer(
                "drawn", pane + Area.written(box), figure.text(), pane, false, area, text -> windows.click(area)));
    }

    private void addMenu(String pane, JMenu menu) {
        for (int place = 0; place < menu.getItemCount(); place++) {
            AbstractButton item = menu.getItem(place);
            if (item == null || !item.isEnabled()) continue;
            String name = pane + ">" + place;
            if (item instanceof JMenu) addMenu(name, (JMenu) item);
            else
                all.add(new Offer("widget", name, Windows.textOf(item), pane, item instanceof JRadioButtonMenuItem,
                        null, text -> item.doClick(0)));
        }
    }

    private void addSpinner(String pane, SpinnerModel model) {
        if (model instanceof SpinnerListModel) {
            List<?> values = ((SpinnerListModel) model).getList();
            addValues(pane, 0, values.size() - 1, values::get, place -> model.setValue(values.get(place)));
            return;
        }
        SpinnerNumberModel range = model instanceof SpinnerNumberModel ? (SpinnerNumberModel) model : null;
        if (range == null || !(range.getMinimum() instanceof Integer && range.getMaximum() instanceof Integer)) {
            throw Frontend.unmodelled("a JSpinner that has neither a list nor a range of whole numbers");
        }
        Object least = range.getMinimum(), most = range.getMaximum();
        int step = range.getStepSize().intValue();
        IntFunction<Object> value = place -> (int) least + place * step;
        addValues(pane, 0, ((int) most - (int) least) / step, value, place -> model.setValue(value.apply(place)));
    }

    private void addValues(String pane, int first, int last, IntFunction<Object> label, IntConsumer choose) {
        for (int value = first; value <= last; value += last - first < MOST_VALUES ? 1 : last - first) {
            int chosen = value;
            all.add(new Offer("widget", pane + " " + value, String.valueOf(label.apply(value)), pane, true, null,
                    text -> choose.accept(chosen)));
        }
    }
}
