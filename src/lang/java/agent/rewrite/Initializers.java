package ttt_analyze.rewrite;

import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A class is initialized once, and no snapshot takes that back. So one whose initializer neither sees nor changes
 * anything else is initialized before the game starts. Any other reports its initialization when that comes.
 */
final class Initializers {
    private final Program program;
    private final ClassFile subject;
    private final Set<Object> seen = new HashSet<>();

    private Initializers(Program program, ClassFile subject) {
        this.program = program;
        this.subject = subject;
    }

    static Set<ClassFile> selfContained(Program program) {
        Set<ClassFile> found = new HashSet<>(program.classes.values());
        for (int before = -1; before != found.size(); ) {
            before = found.size();
            for (ClassFile file : program.classes.values()) {
                if (!found.contains(file)) continue;
                Initializers search = new Initializers(program, file);
                boolean isContained = file.initializer() == null || search.isContained(file.initializer());
                search.touch(file.name);
                for (Object other : search.seen) isContained &= !(other instanceof ClassFile) || found.contains(other);
                if (!isContained) found.remove(file);
            }
        }
        return found;
    }

    /** Makes a class report its initialization. */
    static void announce(ClassFile file) {
        Method initializer = file.initializer();
        if (initializer == null) {
            initializer = file.addMethod(Modifier.STATIC, "<clinit>", "()V");
            initializer.code.add(new Instruction(Op.RETURN, 0));
        }
        Emitter out = new Emitter(initializer);
        out.add(Op.LDC_W, file.pool.addClass(file.name));
        out.hook("Game", "initializing", "(Ljava/lang/Class;)V");
        for (Instruction it : initializer.code) {
            out.standFor(it);
            out.add(it);
        }
        out.finish();
    }

    /** Notes that a class, and those above it, may be initialized along with the subject. */
    private void touch(String type) {
        for (String each : program.ancestry(type)) seen.add(program.classes.get(each));
    }

    private boolean isContained(Method method) {
        if (!seen.add(method)) return true;
        touch(method.owner.name);
        for (Instruction it : method.code) if (!isContained(method, it)) return false;
        return true;
    }

    private boolean isContained(Method method, Instruction it) {
        if (it.isIn(Op.GETSTATIC, Op.PUTSTATIC)) {
            ClassFile declarer = program.declarer(it.member);
            if (declarer == null) return !it.member.descriptor.equals("Ljava/io/PrintStream;");
            touch(declarer.name);
            return declarer == subject || isImmutableEnum(declarer);
        }
        if (it.opcode == Op.NEW) return areCallbacksContained(method.owner.pool.className(it.operand));
        if (!it.isCall()) return true;
        Library.Rule rule = program.ruleFor(method, it);
        if (rule != null && Swing.mayAct(program.foreignTarget(method, it).owner)) return false;
        if (rule != null && (rule.kind != Library.Kind.SAFE || mayAct(program.foreignTarget(method, it)))) return false;
        Member body = method.owner.bodyOf(it);
        for (Method target : body == null ? program.targets(it) : program.targets(body, true)) {
            if (!isContained(target)) return false;
        }
        return true;
    }

    /** Of the safe methods, those that print, read or draw. */
    private static boolean mayAct(Member target) {
        boolean isOfDevice = target.owner.matches("java/io/.*|.*(/IO|Scanner|Random\\w*)");
        return isOfDevice && !target.name.equals("<init>") || target.name.matches("printStackTrace|setOut|setErr");
    }

    /** The library may call any method of an object that overrides one of its own. */
    private boolean areCallbacksContained(String type) {
        boolean overridesMore = false;
        for (String each : program.ancestry(type)) {
            overridesMore |= !program.classes.containsKey(each) && !each.matches("java/lang/(Object|Enum|Record)");
        }
        for (String each : program.ancestry(type)) {
            if (!program.classes.containsKey(each)) continue;
            for (Method method : program.classes.get(each).methods.values()) {
                boolean isCallback = overridesMore || method.member.name.matches("equals|hashCode|toString");
                if (isCallback && !Modifier.isStatic(method.access) && !isContained(method)) return false;
            }
        }
        return true;
    }

    private static boolean isImmutableEnum(ClassFile file) {
        boolean isImmutable = file.parents.get(0).equals("java/lang/Enum");
        for (Map.Entry<String, Integer> field : file.fields.entrySet()) {
            String signature = field.getKey();
            boolean isConstant = signature.endsWith("L" + file.name + ";") && !signature.contains("[");
            boolean isPlain = signature.matches("[^\\[]*([^;]|Ljava/lang/String;)") || signature.startsWith("$VALUES");
            isImmutable &= Modifier.isFinal(field.getValue()) && (isConstant || isPlain);
        }
        return isImmutable;
    }
}
