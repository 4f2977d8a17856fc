package ttt_analyze.rewrite;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All the classes of a game, and where their calls lead. */
final class Program {
    final Map<String, ClassFile> classes = new TreeMap<>();
    private final Library library = new Library();
    final boolean writesFiles;

    Program(List<ClassFile> files) throws IOException {
        for (ClassFile file : files) classes.put(file.name, file);
        Bridges.build(this);
        writesFiles = methods().stream().anyMatch(method -> method.code.stream().map(it -> ruleFor(method, it))
                .anyMatch(rule -> rule != null && rule.kind == Library.Kind.OUTPUT));
    }

    /** Whether a call under this rule may get something else from a file in another run. */
    boolean readsAFile(Library.Rule rule) {
        return rule.kind == Library.Kind.INPUT || rule.kind == Library.Kind.ASSET && writesFiles;
    }

    /** Those that have code. */
    List<Method> methods() {
        List<Method> methods = new ArrayList<>();
        for (ClassFile file : classes.values()) {
            for (Method method : file.methods.values()) if (!method.code.isEmpty()) methods.add(method);
        }
        return methods;
    }

    /** A type and all above it, superclasses first, as far as the first of each line that is not the game's. */
    List<String> ancestry(String type) {
        List<String> types = new ArrayList<>();
        types.add(type);
        if (classes.containsKey(type)) for (String parent : classes.get(type).parents) types.addAll(ancestry(parent));
        return types;
    }

    /** The game's class that declares a field or a method, or null. */
    ClassFile declarer(Member member) {
        for (String type : ancestry(member.owner)) {
            ClassFile file = classes.get(type);
            String signature = member.signature();
            if (file != null && (file.methods.containsKey(signature) || file.fields.containsKey(signature))) {
                return file;
            }
        }
        return null;
    }

    /** The library's method that is meant, which the game's class may have inherited. Null for one of the game's. */
    Member foreign(Member method) {
        if (declarer(method) != null) return null;
        if (!classes.containsKey(method.owner)) return method;
        for (String type : ancestry(method.owner)) {
            if (!classes.containsKey(type) && offers(type, method.name)) {
                return new Member(type, method.name, method.descriptor);
            }
        }
        return new Member("java/lang/Object", method.name, method.descriptor);
    }

    private static boolean offers(String type, String name) {
        try {
            Class<?> loaded = Class.forName(type.replace('/', '.'), false, null);
            for (java.lang.reflect.Method method : loaded.getMethods()) if (method.getName().equals(name)) return true;
            for (Class<?> each = loaded; each != null; each = each.getSuperclass()) {
                for (java.lang.reflect.Method method : each.getDeclaredMethods()) {
                    if (method.getName().equals(name) && Modifier.isProtected(method.getModifiers())) return true;
                }
            }
            return false;
        } catch (ClassNotFoundException outsideTheJdk) {
            return true;
        }
    }

    /**
     * The library's method that an instruction of `method` calls, or null. For a dynamic call, its bootstrap method.
     */
    Member foreignTarget(Method method, Instruction it) {
        if (!it.isCall() || it.member.owner.startsWith(Emitter.PLAY)) return null;
        return it.opcode == Op.INVOKEDYNAMIC ? method.owner.bootstrapOf(it) : foreign(it.member);
    }

    /** Null unless the instruction calls the library. */
    Library.Rule ruleFor(Method method, Instruction it) {
        Member target = foreignTarget(method, it);
        return target == null ? null : library.ruleFor(target);
    }

    /** The member of the library with which an instruction reaches beyond the agent, or null. */
    Member unfitUse(Method method, Instruction it) {
        if (it.isIn(Op.GETSTATIC, Op.PUTFIELD)) {
            String owner = it.member.owner;
            boolean isKnown = declarer(it.member) != null || ancestry(owner).stream().anyMatch(Swing::owns)
                    || owner.startsWith("java/") && !owner.equals("java/io/FileDescriptor");
            return isKnown ? null : it.member;
        }
        Library.Rule rule = ruleFor(method, it);
        return rule != null && rule.kind == Library.Kind.TERMINAL ? foreignTarget(method, it) : null;
    }

    /** The game's methods that a call may lead to straight away, but for lambdas. It may name too many. */
    List<Method> targets(Member called, boolean isVirtual) {
        List<Method> targets = new ArrayList<>();
        ClassFile declarer = declarer(called);
        for (ClassFile file : classes.values()) {
            Method method = file.methods.get(called.signature());
            if (method != null && (file == declarer || isVirtual)) targets.add(method);
        }
        return targets;
    }

    List<Method> targets(Instruction call) {
        return targets(call.member, call.opcode == Op.INVOKEVIRTUAL || call.opcode == Op.INVOKEINTERFACE);
    }
}
