package ttt_analyze.rewrite;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What the agent must be told by a game with a window, beyond the calls that give way to its own. */
final class Windowing {
    /** The classes whose objects a stretch does not see into: see play/Toolkit.java. */
    private static final Pattern UNSEEN = Pattern.compile("(java/awt/(?!Point$)|javax/|java/applet/).*");
    /** Their methods that change nothing, and give nothing through which anything could be changed unseen. */
    private static final Pattern LOOKS = Pattern.compile(
            "(get\\w*|is\\w+|has\\w+|contains|equals)\\(.*\\)"
            + "(\\w|Ljava/lang/String;|Ljava/awt/(Color|Font|Component|Container);|Ljavax/swing/Icon;)");

    private final Program program;
    /** The characters and the codes that the game may compare a key with. */
    private final Set<Integer> keys = new TreeSet<>();
    private final Set<Method> readingKeys = new HashSet<>();

    private Windowing(Program program) {
        this.program = program;
    }

    static void instrument(Program program) {
        Windowing windowing = new Windowing(program);
        for (Method method : program.methods()) {
            if (method.code.stream().anyMatch(it -> it.isCall() && it.member.name.matches("getKey(Code|Char)"))) {
                windowing.collectKeys(method, true);
            }
        }
        for (Method method : program.methods()) windowing.instrument(method);
    }

    /** From the constants of a method, and of those that it may pass the key to. */
    private void collectKeys(Method method, boolean hasTheEvent) {
        if (!readingKeys.add(method) && !hasTheEvent) return;
        for (Instruction it : method.code) {
            if (it.opcode == Op.BIPUSH) keys.add(it.operand);
            if (it.keys != null) for (int key : it.keys) keys.add(key);
            String text = it.isIn(Op.LDC, Op.LDC_W) ? method.owner.pool.string(it.operand) : null;
            if (text != null && text.length() == 1) keys.add((int) text.charAt(0));
            if (hasTheEvent && it.isCall() && it.member.descriptor.matches("\\((I|C|Ljava/lang/String;)\\).*")) {
                for (Method target : program.targets(it)) collectKeys(target, false);
            }
        }
    }

    private void instrument(Method method) {
        Emitter out = new Emitter(method);
        for (Instruction it : method.code) {
            out.standFor(it);
            Member unfit = program.unfitUse(method, it), target = program.foreignTarget(method, it);
            if (unfit != null) tell(out, "window/Utilities", "refuse", unfit.shown());
            if (target != null && target.name.equals("addKeyListener")) tell(out, "window/Keys", "expect", keyList());
            Library.Rule rule = program.ruleFor(method, it);
            if (rule != null && rule.kind == Library.Kind.OUTPUT) keepFile(method, out, it);

            // The call may throw, or may call the game back.
            boolean changesUnseen = changesUnseen(it, target);
            if (changesUnseen) out.hook("Stretch", "end", "()V");
            out.add(it);
            if (changesUnseen) out.hook("Stretch", "end", "()V");
        }
        out.finish();
    }

    private boolean changesUnseen(Instruction it, Member target) {
        if (it.opcode == Op.PUTFIELD) return program.declarer(it.member) == null && !it.member.owner.endsWith("/Point");
        if (target == null || LOOKS.matcher(target.signature()).matches()) return false;
        return UNSEEN.matcher(target.owner).matches() || Swing.mayAct(target.owner);
    }

    private String keyList() {
        StringBuilder list = new StringBuilder();
        for (int key : keys) if (0 < key && key < 128) list.append((char) key);
        return list.toString();
    }

    private static void tell(Emitter out, String type, String name, String text) {
        out.push(text);
        out.hook(type, name, "(" + Emitter.STRING + ")V");
    }

    /** A call that changes a file takes it as its first operand. A stream's own methods take none. */
    private static void keepFile(Method method, Emitter out, Instruction call) {
        boolean isOfFile = call.member.owner.equals("java/io/File");
        List<String> types = isOfFile ? call.operandTypes() : call.member.parameters();
        if (types.isEmpty() || call.hasReceiver() && !isOfFile && !call.member.name.equals("<init>")) return;
        List<Instruction> locals = out.locals(Member.kindsOf(types), method.maxLocals);
        out.spill(locals);
        out.load(locals.get(0));
        out.hook("window/Disk", "keep", "(" + Emitter.OBJECT + ")V");
        for (Instruction local : locals) out.load(local);
    }
}
