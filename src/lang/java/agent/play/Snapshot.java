package ttt_analyze.play;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The contents of all the objects that can be reached from some roots. They are put back in place, so identities hold.
 */
final class Snapshot {
    private static final long MAX_ELEMENTS = 2_000_000;

    /** To find that out anew in each turn would cost more than the turn. */
    private static boolean isTooLarge;

    private final Map<Object, Object> seen = new IdentityHashMap<>();
    private final List<Object> objects = new ArrayList<>();
    /** For each object, a copy of the array or the values of the fields. */
    private final List<Object> contents = new ArrayList<>();
    private long elements;
    boolean hasConstants;

    private Snapshot() {}

    /** Null if they lead to something opaque. */
    static Snapshot of(Object... roots) {
        if (isTooLarge) return null;
        try {
            Snapshot snapshot = new Snapshot();
            for (Object root : roots) snapshot.reach(root);
            while (snapshot.contents.size() < snapshot.objects.size()) {
                snapshot.contents.add(snapshot.copy(snapshot.objects.get(snapshot.contents.size())));
            }
            snapshot.seen.clear();
            return snapshot;
        } catch (Layout.Opaque unseen) {
            return null;
        }
    }

    private void reach(Object object) {
        if (object == null) return;
        Layout.Kind kind = Layout.of(object).kind;
        hasConstants |= kind == Layout.Kind.CONSTANT;
        boolean isFixed = kind == Layout.Kind.VALUE || kind == Layout.Kind.STATELESS || kind == Layout.Kind.CONSTANT;
        if (isFixed || seen.put(object, object) != null) return;
        objects.add(object);
        if (kind == Layout.Kind.ARRAY) elements += Array.getLength(object);
        isTooLarge = objects.size() > Layout.MAX_OBJECTS || elements > MAX_ELEMENTS;
        if (kind == Layout.Kind.OPAQUE || kind == Layout.Kind.SEALED || isTooLarge) throw new Layout.Opaque();
    }

    private Object copy(Object object) {
        Layout layout = Layout.of(object);
        if (layout.kind == Layout.Kind.ARRAY) {
            int length = Array.getLength(object);
            Object copy = Array.newInstance(layout.type.getComponentType(), length);
            System.arraycopy(object, 0, copy, 0, length);
            if (copy instanceof Object[]) for (Object element : (Object[]) copy) reach(element);
            return copy;
        }
        Object[] values = new Object[layout.fields.size()];
        for (int place = 0; place < values.length; place++) {
            Field field = layout.fields.get(place);
            Object value = values[place] = Layout.read(field, object);
            reach(field.getType().isPrimitive() ? Fraction.behind(value) : value);
        }
        return values;
    }

    void restore() {
        for (int index = 0; index < objects.size(); index++) {
            Object object = objects.get(index), content = contents.get(index);
            Layout layout = Layout.of(object);
            if (layout.kind == Layout.Kind.ARRAY) {
                System.arraycopy(content, 0, object, 0, Array.getLength(content));
                continue;
            }
            for (int place = 0; place < layout.fields.size(); place++) {
                restore(layout.fields.get(place), object, ((Object[]) content)[place]);
            }
        }
    }

    /** A field that cannot be set cannot have changed either. */
    private static void restore(Field field, Object object, Object value) {
        Object now = Layout.read(field, object);
        boolean isPlainNumber =
                field.getType().isPrimitive() && Fraction.behind(value) == null && Fraction.behind(now) == null;
        if (now == value || isPlainNumber && now.equals(value)) return;
        try {
            field.set(object, value);
        } catch (IllegalAccessException constant) {
            // A final field of a record, a lambda or a class, which holds an open fraction or is about to be set again.
        }
    }
}
