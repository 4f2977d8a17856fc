package ttt_analyze.play;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A hash of 128 bits over a graph of objects: their classes, their contents, and which of them are one and the same.
 */
final class Digest {
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Object> objects = new ArrayList<>();
    private long first = 1, second = 2;
    /** How often each collection has been changed matters only to an iterator. */
    private final List<Object> changeCounts = new ArrayList<>();
    private boolean hasIterator;
    /** So many of the first objects are known by their numbers alone. If any are, only these may be Swing's. */
    private int known;

    /** It lets any object be Swing's, and so serves only to list them. */
    static Digest ofStrangers() {
        Digest digest = new Digest();
        digest.known = Integer.MAX_VALUE;
        return digest;
    }

    static Digest knowing(List<Object> objects) {
        Digest digest = new Digest();
        for (Object object : objects) digest.add(object);
        digest.known = objects.size();
        return digest;
    }

    Digest add(long number) {
        first = scrambled(first ^ number) + second;
        second = scrambled(Long.rotateLeft(second, 29) + number) ^ first;
        return this;
    }

    static long of(String text) {
        Digest digest = new Digest();
        digest.addText(text);
        return digest.second;
    }

    private static long scrambled(long bits) {
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return bits ^ bits >>> 31;
    }

    /** Its contents follow later. */
    Digest add(Object object) {
        if (object == null) return add(-1);
        Integer number = numbers.get(object);
        if (number != null) return add((long) number);
        if (objects.size() > 2 * Layout.MAX_OBJECTS) throw new Layout.Opaque();
        numbers.put(object, objects.size());
        objects.add(object);
        return add(-2);
    }

    /** Throws {@link Layout.Opaque} if some of it cannot be seen. */
    String text() {
        for (int next = 0; next < objects.size(); next++) addContents(objects.get(next), next < known);
        if (hasIterator) for (Object count : changeCounts) addPrimitive(count);
        return Long.toHexString(first) + "-" + Long.toHexString(second);
    }

    /** All that can be reached, in an order that is the same for equal graphs. */
    List<Object> objects() {
        text();
        return objects;
    }

    boolean reaches(Object object) {
        text();
        return numbers.containsKey(object);
    }

    private void addText(CharSequence text) {
        add(text.length());
        for (int place = 0; place < text.length(); place++) add(text.charAt(place));
    }

    private void addContents(Object object, boolean isKnown) {
        Layout layout = Layout.of(object);
        if (!isKnown) add(layout.id);
        switch (layout.kind) {
            case OPAQUE: throw new Layout.Opaque();
            case STATELESS: break;
            case VALUE: addValue(object); break;
            case ARRAY: addElements(object); break;
            case FIELDS: if (!addReader(layout.type.getName(), object)) addFields(layout, object); break;
            default: if (isKnown) addGamesPart(layout, object); else addWhole(layout, object);
        }
    }

    private void addGamesPart(Layout layout, Object object) {
        for (Field field : layout.fields) if (Layout.isOwn(field.getDeclaringClass())) addField(field, object);
        for (Object neighbour : Toolkit.neighboursOf(object)) add(neighbour);
    }

    private void addWhole(Layout layout, Object object) {
        if (known > 0 || layout.kind == Layout.Kind.SEALED) throw new Layout.Opaque();
        if (layout.kind == Layout.Kind.TOOLKIT) addFields(layout, object);
        else addText(Toolkit.nameOf(object));
    }

    private void addValue(Object value) {
        addText(value.toString());
        if (value instanceof Pattern) add(((Pattern) value).flags());
        // Students compare with ==. Only a copy is interned, since that may make it the literal.
        if (value instanceof String) add(new String((String) value).intern() == value ? 1 : 0);
        if (value instanceof Integer) add(Integer.valueOf((int) value) == value ? 1 : 0);
        if (value instanceof Character) add(Character.valueOf((char) value) == value ? 1 : 0);
    }

    private void addElements(Object array) {
        int length = Array.getLength(array);
        add(length);
        if (array instanceof Object[]) for (Object element : (Object[]) array) add(element);
        else if (array instanceof int[]) for (int element : (int[]) array) add(element);
        else if (array instanceof char[]) for (char element : (char[]) array) add(element);
        else if (array instanceof byte[]) for (byte element : (byte[]) array) add(element);
        else for (int place = 0; place < length; place++) addPrimitive(Array.get(array, place));
    }

    private void addFields(Layout layout, Object object) {
        if (object instanceof Enum) add(((Enum<?>) object).ordinal());
        for (Field field : layout.fields) addField(field, object);
    }

    private void addField(Field field, Object object) {
        Object value = Layout.read(field, object);
        hasIterator |= field.getName().equals("expectedModCount");
        boolean isChangeCount = field.getName().equals("modCount") && !Layout.isOwn(field.getDeclaringClass());
        if (!field.getType().isPrimitive()) add(value);
        else if (isChangeCount) changeCounts.add(value);
        else addPrimitive(value);
    }

    private void addPrimitive(Object boxed) {
        if (boxed instanceof Double || boxed instanceof Float) {
            Fraction open = Fraction.behind(boxed);
            add(open).add(open == null ? Double.doubleToLongBits(((Number) boxed).doubleValue()) : 0);
        } else {
            add(boxed instanceof Number ? ((Number) boxed).longValue() : boxed.hashCode());
        }
    }

    /** What a reader has passed on is left out, or no two games would meet. Whether the object is such a one. */
    private boolean addReader(String type, Object reader) {
        switch (type) {
            case "java.util.Scanner":
                CharBuffer buffer = ((CharBuffer) part(reader, "buf")).duplicate();
                addText(buffer.subSequence((int) part(reader, "position") - buffer.position(), buffer.remaining()));
                addParts(reader, "source", "delimPattern", "defaultRadix", "locale", "closed", "sourceClosed",
                        "needInput");
                return true;
            case "java.io.BufferedReader":
                char[] letters = (char[]) Layout.read("cb", reader);
                int next = (int) part(reader, "nextChar"), end = (int) part(reader, "nChars");
                add(letters == null ? null : new String(letters, next, Math.max(end - next, 0)));
                addParts(reader, "in", "skipLF");
                return true;
            case "sun.nio.cs.StreamDecoder":
                for (ByteBuffer bytes = ((ByteBuffer) part(reader, "bb")).duplicate(); bytes.hasRemaining();) {
                    add(bytes.get());
                }
                add((boolean) part(reader, "haveLeftoverChar") ? (char) part(reader, "leftoverChar") : -1);
                addParts(reader, "in", "cs");
                return true;
            default:
                return false;
        }
    }

    private void addParts(Object object, String... names) {
        for (String name : names) {
            Object value = Layout.read(name, object);
            if (value instanceof Boolean || value instanceof Integer) addPrimitive(value);
            else add(value);
        }
    }

    private static Object part(Object object, String name) {
        Object value = Layout.read(name, object);
        if (value == null) throw new Layout.Opaque();
        return value;
    }
}
