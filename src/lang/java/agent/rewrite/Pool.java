package ttt_analyze.rewrite;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The constant pool of a class. Entries keep their places, and new ones go at the end. */
final class Pool {
    private static final int TEXT = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8;
    private static final int METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, HANDLE = 15;
    private static final int METHOD_TYPE = 16, DYNAMIC = 17, CALL_SITE = 18, MODULE = 19, PACKAGE = 20;

    /** The kinds of a method handle. Those below are of fields. */
    static final int VIRTUAL = 5, STATIC = 6, SPECIAL = 7, CONSTRUCTOR = 8, INTERFACE = 9;

    private static final class Entry {
        int tag, first, second;
        String text;
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> added = new HashMap<>();

    Pool(DataInputStream in) throws IOException {
        entries.add(null);
        for (int count = in.readUnsignedShort(); entries.size() < count; ) {
            Entry entry = new Entry();
            entries.add(entry);
            int tag = entry.tag = in.readUnsignedByte();
            if (tag == TEXT) {
                entry.text = in.readUTF();
            } else if (tag <= DOUBLE) {
                entry.first = in.readInt();
                if (tag >= LONG) {
                    entry.second = in.readInt();
                    entries.add(null);
                }
            } else {
                entry.first = tag == HANDLE ? in.readUnsignedByte() : in.readUnsignedShort();
                entry.second = hasOnePart(tag) ? 0 : in.readUnsignedShort();
            }
        }
    }

    private static boolean hasOnePart(int tag) {
        return tag == CLASS || tag == STRING || tag == METHOD_TYPE || tag == MODULE || tag == PACKAGE;
    }

    void write(DataOutputStream out) throws IOException {
        if (entries.size() > 0xffff) throw new Unfit("a class is too large");
        out.writeShort(entries.size());
        for (Entry entry : entries) {
            if (entry == null) continue;
            out.writeByte(entry.tag);
            if (entry.tag == TEXT) {
                out.writeUTF(Swing.redirected(entry.text));
            } else if (entry.tag <= DOUBLE) {
                out.writeInt(entry.first);
                if (entry.tag >= LONG) out.writeInt(entry.second);
            } else {
                if (entry.tag != HANDLE) out.writeByte(entry.first >> 8);
                out.writeByte(entry.first);
                if (!hasOnePart(entry.tag)) out.writeShort(entry.second);
            }
        }
    }

    String text(int index) {
        return entries.get(index).text;
    }

    /** Null for any other constant. */
    String string(int index) {
        return entries.get(index).tag == STRING ? text(entries.get(index).first) : null;
    }

    String className(int index) {
        return text(entries.get(index).first);
    }

    /** A field, a method, or a dynamic call site, whose owner is empty. */
    Member member(int index) {
        Entry entry = entries.get(index), named = entries.get(entry.second);
        String owner = entry.tag >= DYNAMIC ? "" : className(entry.first);
        return new Member(owner, text(named.first), text(named.second));
    }

    /** See {@link Member#kindOf}. */
    char kindOfConstant(int index) {
        int tag = entries.get(index).tag;
        if (tag == DYNAMIC) return Member.kindOf(member(index).descriptor);
        return tag == INTEGER ? 'I' : tag == FLOAT ? 'F' : tag == LONG ? 'J' : tag == DOUBLE ? 'D' : 'A';
    }

    int bootstrapOf(int callSite) {
        return entries.get(callSite).first;
    }

    /** 0 for any other constant. */
    int kindOfHandle(int index) {
        return entries.get(index).tag == HANDLE ? entries.get(index).first : 0;
    }

    int targetOfHandle(int index) {
        return entries.get(index).second;
    }

    void redirectHandle(int index, int staticMethod) {
        entries.get(index).first = STATIC;
        entries.get(index).second = staticMethod;
    }

    int addText(String text) {
        return add(TEXT, 0, 0, text);
    }

    int addString(String text) {
        return add(STRING, addText(text), 0, null);
    }

    int addClass(String name) {
        return add(CLASS, addText(name), 0, null);
    }

    int addMethod(Member method, boolean isOfInterface) {
        return add(isOfInterface ? INTERFACE_METHOD : METHOD, addClass(method.owner), addNameAndType(method), null);
    }

    int addCallSite(int bootstrap, Member site) {
        return add(CALL_SITE, bootstrap, addNameAndType(site), null);
    }

    private int addNameAndType(Member member) {
        return add(NAME_AND_TYPE, addText(member.name), addText(member.descriptor), null);
    }

    private int add(int tag, int first, int second, String text) {
        Integer known = added.putIfAbsent(tag + " " + first + " " + second + " " + text, entries.size());
        if (known != null) return known;
        Entry entry = new Entry();
        entry.tag = tag;
        entry.first = first;
        entry.second = second;
        entry.text = text;
        entries.add(entry);
        return entries.size() - 1;
    }
}
