package ttt_analyze.play;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** What the objects of a class are made of. */
final class Layout {
    /** The game holds something whose state we cannot see, such as an open file, or too much. */
    static final class Opaque extends RuntimeException {
        private static final long serialVersionUID = 1;

        Opaque() {
            super(null, null, false, false);
        }
    }

    enum Kind {
        /** It never changes, and its text tells all about it. */
        VALUE,
        /** It has no state that bears on a game. */
        STATELESS,
        FIELDS,
        ARRAY,
        /** It is Swing's, or built on one of those. A {@link Stretch} sees only the game's own fields. */
        TOOLKIT,
        /** Likewise, but the rest of it cannot be seen at all. */
        SEALED,
        /** It is Swing's, and does not change. */
        CONSTANT,
        OPAQUE
    }

    /** Past this many objects, playing a game again is cheaper than copying it. */
    static final int MAX_OBJECTS = 300_000;

    private static final Pattern VALUES = Pattern.compile(
            "java\\.(lang\\.(String|Class|Boolean|Byte|Character|Short|Integer|Long|Float|Double)"
            + "|math\\.\\w+|time\\.(\\w+|format\\.DateTimeFormatter)"
            + "|util\\.(Locale|Currency|regex\\.Pattern)|io\\.File|nio\\.charset\\.CodingErrorAction)|.*\\.Ratio");
    private static final Pattern STATELESS = Pattern.compile(
            "java\\.(lang\\.(Runtime|Thread)|security\\.SecureRandom"
            + "|util\\.(SplittableRandom|logging\\.Logger|concurrent\\.(ThreadLocalRandom|locks\\..*)))"
            + "|jdk\\.internal\\.misc\\.InternalLock|ttt_analyze\\.play\\.(Screen\\$Stream|Commands\\$Finished)");
    /** The library's classes that keep all their state in their fields. agent.rs opens these packages. */
    private static final Pattern PLAIN = Pattern.compile(
            "java\\.lang\\.(Object|Enum|Record|Number|\\w*String(Builder|Buffer)|String\\$\\w+)"
            + "|java\\.awt\\.(geom\\.)?Point(2D)?"
            + "|java\\.util\\.(?!Weak|Identity)((regex|function|concurrent|concurrent\\.atomic)\\.)?[^.]+"
            + "|java\\.(io\\.(?!File)|text\\.|nio\\.(charset\\.)?)[^.]+"
            + "|sun\\.(nio\\.cs\\..*|misc\\.LRUCache)|ttt_analyze\\.play\\.(?!window|threads).*");

    private static final ClassValue<Layout> OF_OBJECTS = new Cache(false), OF_STATICS = new Cache(true);

    private static final class Cache extends ClassValue<Layout> {
        private final boolean isStatic;

        Cache(boolean isStatic) {
            this.isStatic = isStatic;
        }

        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type, isStatic);
        }
    }

    final Class<?> type;
    /** The same in every process, but for a lambda's class, whose name means nothing in another. */
    final long id;
    final Kind kind;
    /** Those of a subclass come first. */
    final List<Field> fields = new ArrayList<>();

    private Layout(Class<?> type, boolean isStatic) {
        this.type = type;
        String name = type.getName();
        id = name.contains("/") ? new SplittableRandom().nextLong() : Digest.of(name);
        if (isOwn(type) && !Throwable.class.isAssignableFrom(type) || isStatic) {
            kind = findFields(isStatic);
        } else if (type.isArray()) {
            kind = Kind.ARRAY;
        } else if (VALUES.matcher(name).matches() || Enum.class.isAssignableFrom(type)
                || java.nio.charset.Charset.class.isAssignableFrom(type)
                || java.nio.file.Path.class.isAssignableFrom(type)) {
            kind = Kind.VALUE;
        } else {
            kind = STATELESS.matcher(name).matches() ? Kind.STATELESS : findFields(false);
        }
    }

    /** A layout of statics stands for those statics. */
    static Layout of(Object object) {
        return object instanceof Layout ? (Layout) object : OF_OBJECTS.get(object.getClass());
    }

    static Layout staticsOf(Class<?> type) {
        return OF_STATICS.get(type);
    }

    static boolean isOwn(Class<?> type) {
        return !type.isArray() && type.getClassLoader() instanceof Classes.Loader;
    }

    private Kind findFields(boolean isStatic) {
        Kind found = Kind.FIELDS;
        // All that an enum inherits is constant, but for a hash that it may keep.
        for (Class<?> each = type; each != null && each != Enum.class; each = isStatic ? null : each.getSuperclass()) {
            if (!isOwn(each) && Toolkit.isConstant(each)) return each == type ? Kind.CONSTANT : Kind.SEALED;
            if (!isOwn(each) && !PLAIN.matcher(each.getName()).matches()) {
                if (!Toolkit.owns(each)) return unseen(found);
                found = Kind.TOOLKIT;
            }
            for (Field field : each.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) != isStatic) continue;
                try {
                    field.setAccessible(true);
                } catch (RuntimeException closed) {
                    return unseen(found);
                }
                fields.add(field);
            }
        }
        return found;
    }

    private static Kind unseen(Kind soFar) {
        return soFar == Kind.TOOLKIT ? Kind.SEALED : Kind.OPAQUE;
    }

    static Object read(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException | NoClassDefFoundError unreadable) {
            throw new Opaque();
        }
    }

    /** The field of this name, or null if there is none. */
    static Object read(String name, Object object) {
        for (Field field : of(object).fields) if (field.getName().equals(name)) return read(field, object);
        return null;
    }
}
