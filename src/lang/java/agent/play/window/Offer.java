package ttt_analyze.play.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import ttt_analyze.play.Frontend;

/** Something that the user can do: a control, in the words of driver/app/window/wire.rs. */
final class Offer {
    private final String kind, name, label, group;
    private final boolean isExclusive;
    private final Area area;
    /** Takes the text for a field. */
    final Consumer<String> work;

    Offer(String kind, String name, String label, String group, boolean isExclusive, Area area, Consumer<String> work) {
        this.kind = kind;
        this.name = name;
        this.label = label;
        this.group = group;
        this.isExclusive = isExclusive;
        this.area = area;
        this.work = work;
    }

    /** Null if the order is for none of them. */
    static Offer meant(Map<?, ?> order, List<Offer> offers) {
        String called = (String) order.get("named");
        Offer best = null;
        int bestFit = 0;
        for (Offer offer : offers) {
            int fit = called != null ? offer.fit(called) : offer.name.equals(order.get(offer.kind)) ? 1 : 0;
            if (fit > bestFit) best = offer;
            bestFit = Math.max(fit, bestFit);
        }
        return best;
    }

    /** Failing all else, what the user has named is typed. */
    private int fit(String called) {
        if (kind.equals("field")) return 1;
        if (called.equalsIgnoreCase(label) || called.equalsIgnoreCase(name)) return 3;
        return (" " + label + " ").toLowerCase(Locale.ROOT).contains(" " + called.toLowerCase(Locale.ROOT) + " ") ? 2
                                                                                                                  : 0;
    }

    static List<Object> described(List<Offer> offers) {
        List<Object> all = new ArrayList<>();
        for (Offer it : offers) {
            Object area = it.area == null ? null : it.area.written();
            all.add(Frontend.object("kind", it.kind, "name", it.name, "label", it.label, "group", it.group,
                    "is_exclusive", it.isExclusive, "area", area));
        }
        return all;
    }
}
