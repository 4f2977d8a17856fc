package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.List;

/** Writes the new code of a method. */
final class Emitter {
    /** The package of the classes that rewritten code calls. */
    static final String PLAY = "ttt_analyze/play/";

    static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;";

    /** No instructions of ours put more than this on the stack. */
    private static final int STACK = 4;

    private final Method method;
    private final Pool pool;
    private final List<Instruction> code = new ArrayList<>();
    private int line;

    Emitter(Method method) {
        this.method = method;
        pool = method.owner.pool;
    }

    /** The type in which our own methods take a value of this kind. */
    static String typeOf(char kind) {
        return kind == 'A' ? OBJECT : String.valueOf(kind);
    }

    /** What follows stands for `original`, and has its line. */
    void standFor(Instruction original) {
        if (original.line > 0) line = original.line;
    }

    Instruction add(Instruction it) {
        it.line = line;
        code.add(it);
        return it;
    }

    Instruction add(int opcode, int operand) {
        return add(new Instruction(opcode, operand));
    }

    void jump(int opcode, Instruction label) {
        add(opcode, 0).targets.add(label);
    }

    void push(int number) {
        add(Op.SIPUSH, number);
    }

    void push(String text) {
        add(Op.LDC_W, pool.addString(text));
    }

    Instruction call(int opcode, Member target) {
        Instruction call = add(opcode, pool.addMethod(target, false));
        call.member = target;
        return call;
    }

    /** Calls a static method of the agent's. */
    Instruction hook(String type, String name, String descriptor) {
        return call(Op.INVOKESTATIC, new Member(PLAY + type, name, descriptor));
    }

    /**
     * Gives an instruction to load each of some values, which have these kinds and lie in the locals from `first` on.
     */
    List<Instruction> locals(String kinds, int first) {
        List<Instruction> loads = new ArrayList<>();
        for (char kind : kinds.toCharArray()) {
            loads.add(new Instruction(Op.ILOAD + Member.KINDS.indexOf(kind), first));
            first += Member.slotsOf(kind);
        }
        method.maxLocals = Math.max(method.maxLocals, first);
        return loads;
    }

    void load(Instruction local) {
        add(local.opcode, local.operand);
    }

    void store(Instruction local) {
        add(local.opcode - Op.ILOAD + Op.ISTORE, local.operand);
    }

    /** Moves the top of the stack into locals. */
    void spill(List<Instruction> locals) {
        for (int place = locals.size() - 1; place >= 0; place--) store(locals.get(place));
    }

    /** Gives the method its new code. */
    void finish() {
        method.code = code;
        method.maxStack += STACK;
    }
}
