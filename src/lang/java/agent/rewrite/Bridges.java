package ttt_analyze.rewrite;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each reference to a library's method, such as {@code Math::random}, a body in which that is a call like any
 * other.
 */
final class Bridges {
    private static final int SYNTHETIC = 0x1000;

    private Bridges() {}

    static void build(Program program) {
        // The type of the receiver, for each handle that had one.
        Map<String, String> receivers = new HashMap<>();
        for (Method method : program.methods()) {
            ClassFile file = method.owner;
            for (Instruction it : method.code) {
                int handle = file.handleOf(it);
                if (handle == 0) continue;
                String key = file.name + " " + handle;
                if (program.foreign(file.bodyOf(it)) != null) {
                    Instruction call = bridge(file, handle, it);
                    if (call.hasReceiver() && !call.member.name.equals("<init>")) {
                        receivers.put(key, call.member.ownerType());
                    }
                }
                // A receiver may be captured as a subclass, and the parameter of a static method may not.
                if (receivers.containsKey(key) && !it.member.parameters().isEmpty()) {
                    it.member = new Member("", it.member.name, "(" + receivers.get(key) + ")" + it.member.result());
                    it.operand = file.pool.addCallSite(file.pool.bootstrapOf(it.operand), it.member);
                }
            }
        }
    }

    /** Gives the call within the bridge. */
    private static Instruction bridge(ClassFile file, int handle, Instruction reference) {
        int kind = file.pool.kindOfHandle(handle);
        int opcode = kind == Pool.VIRTUAL ? Op.INVOKEVIRTUAL
                : kind == Pool.STATIC ? Op.INVOKESTATIC
                : kind == Pool.INTERFACE ? Op.INVOKEINTERFACE : Op.INVOKESPECIAL;
        Instruction call = new Instruction(opcode, file.pool.targetOfHandle(handle));
        call.member = file.pool.member(call.operand);
        List<String> types = kind == Pool.CONSTRUCTOR ? call.member.parameters() : call.operandTypes();
        String result = kind == Pool.CONSTRUCTOR ? call.member.ownerType() : call.member.result();

        int modifiers = Modifier.PRIVATE | Modifier.STATIC | SYNTHETIC;
        Method bridge = file.addMethod(modifiers, "reference$" + handle, "(" + String.join("", types) + ")" + result);
        Emitter out = new Emitter(bridge);
        out.standFor(reference);
        if (kind == Pool.CONSTRUCTOR) {
            out.add(Op.NEW, file.pool.addClass(call.member.owner));
            out.add(Op.DUP, 0);
        }
        for (Instruction parameter : out.locals(Member.kindsOf(types), 0)) out.load(parameter);
        bridge.maxStack = bridge.maxLocals;
        if (opcode == Op.INVOKEINTERFACE) call.extra = bridge.maxLocals << 8;
        out.add(call);
        out.add(Op.IRETURN + (Member.KINDS + "V").indexOf(Member.kindOf(result)), 0);
        out.finish();
        file.pool.redirectHandle(handle, file.pool.addMethod(bridge.member, file.isInterface()));
        return call;
    }
}
