package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.List;

/** A field or a method, as a class file names it. */
final class Member {
    /** What the machine tells apart, in the order of its opcodes: int, long, float, double and reference. */
    static final String KINDS = "IJFDA";

    final String owner, name, descriptor;

    Member(String owner, String name, String descriptor) {
        this.owner = owner;
        this.name = name;
        this.descriptor = descriptor;
    }

    /** One of {@link #KINDS}, or V for void. */
    static char kindOf(String type) {
        char first = type.charAt(0);
        return first == 'L' || first == '[' ? 'A' : "ZBCS".indexOf(first) >= 0 ? 'I' : first;
    }

    static String kindsOf(List<String> types) {
        StringBuilder kinds = new StringBuilder();
        for (String type : types) kinds.append(kindOf(type));
        return kinds.toString();
    }

    static int slotsOf(char kind) {
        return kind == 'J' || kind == 'D' ? 2 : 1;
    }

    String ownerType() {
        return owner.startsWith("[") ? owner : "L" + owner + ";";
    }

    List<String> parameters() {
        List<String> types = new ArrayList<>();
        for (int start = 1, end = 1; descriptor.charAt(start) != ')'; start = end) {
            while (descriptor.charAt(end) == '[') end++;
            end = 1 + (descriptor.charAt(end) == 'L' ? descriptor.indexOf(';', end) : end);
            types.add(descriptor.substring(start, end));
        }
        return types;
    }

    /** The type of a field, or of what a method returns. */
    String result() {
        return descriptor.substring(descriptor.indexOf(')') + 1);
    }

    String signature() {
        return name + descriptor;
    }

    /** As in {@code System.nanoTime} or {@code new Thread}. */
    String shown() {
        String type = owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.');
        return name.equals("<init>") ? "new " + type : type + "." + name;
    }

    @Override
    public String toString() {
        return owner + "." + name + descriptor;
    }
}
