package ttt_analyze.play;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The hash of an object that has none of its own, an enum or an array for one, differs from run to run. So does the
 * order of {@code Set.of}. Neither matters until the game goes through such a table, or takes such a hash for a number.
 */
public final class Hashes {
    /** The fields in which the library's sets, views and wrappers keep what they stand for. */
    private static final String[] BACKINGS = {"map", "m", "c", "this$0"};

    /** How {@code Object.toString} ends. */
    private static final Pattern SPELT_HASH = Pattern.compile("\\S@\\p{XDigit}{4}");

    /** Where a class has its hash from. */
    private static final ClassValue<Class<?>> HASHER = new ClassValue<Class<?>>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
            try {
                return type.getMethod("hashCode").getDeclaringClass();
            } catch (NoSuchMethodException never) {
                throw new AssertionError(never);
            }
        }
    };

    /** Whether the game has ever made a hash of one that varies. Any of its own may then vary. */
    private static boolean hasMixedIn;

    private Hashes() {}

    /** The game takes the hash of this. */
    public static void of(Object object) {
        hasMixedIn = hasMixedIn || varies(object);
    }

    public static void ofIdentity(Object object) {
        hasMixedIn = true;
    }

    public static void ofElements(Object array) {
        if (array instanceof Object[]) for (Object element : (Object[]) array) of(element);
    }

    public static void ofNested(Object object) {
        if (object instanceof Object[]) for (Object element : (Object[]) object) ofNested(element);
        else if (object != null && !object.getClass().isArray()) of(object);
    }

    public static void ofFields(Object record) {
        for (Field field : Layout.of(record).fields) of(Layout.read(field, record));
    }

    /** The game has a hash in its hands. */
    public static void used() {
        if (hasMixedIn) Game.doubt("it uses the hash of an object, which differs from one run to the next");
    }

    /** The library has made this text of some objects, and the game may do more than print it. */
    public static void spelt(Object text) {
        if (text != null && text.toString().indexOf('@') >= 0 && SPELT_HASH.matcher((CharSequence) text).find()) {
            Game.doubt("it uses the text of an object, whose hash differs from one run to the next");
        }
    }

    /** The library may be about to go through this in order. */
    public static void iterate(Object object) {
        if ((object instanceof Collection || object instanceof Map) && hasChanceOrder(object)) {
            Game.doubt("it goes through a set or a map whose order differs from one run to the next");
        }
    }

    private static boolean hasChanceOrder(Object table) {
        if (table instanceof List || table instanceof LinkedHashMap) return false;
        if (table instanceof HashMap || table instanceof Hashtable || table instanceof ConcurrentHashMap) {
            return ((Map<?, ?>) table).size() > 1 && anyVaries(((Map<?, ?>) table).keySet());
        }
        if (table.getClass().getName().startsWith("java.util.ImmutableCollections$")) {
            return (table instanceof Map ? ((Map<?, ?>) table).size() : ((Collection<?>) table).size()) > 1;
        }
        for (String name : BACKINGS) {
            Object backing = Layout.read(name, table);
            boolean isTable = backing instanceof Collection || backing instanceof Map;
            if (isTable && backing != table && hasChanceOrder(backing)) return true;
        }
        return false;
    }

    private static boolean anyVaries(Collection<?> objects) {
        for (Object object : objects) if (varies(object)) return true;
        return false;
    }

    private static boolean varies(Object object) {
        if (object == null || object instanceof String || object instanceof Integer) return false;
        Class<?> hasher = HASHER.get(object.getClass());
        if (hasher == Object.class || hasher == Enum.class) return true;
        if (Layout.isOwn(hasher)) return hasMixedIn;
        if (object instanceof Collection) return anyVaries((Collection<?>) object);
        if (object instanceof Map) return anyVaries(((Map<?, ?>) object).entrySet());
        if (object instanceof Map.Entry) {
            return varies(((Map.Entry<?, ?>) object).getKey()) || varies(((Map.Entry<?, ?>) object).getValue());
        }
        return object instanceof Optional && varies(((Optional<?>) object).orElse(null));
    }
}
