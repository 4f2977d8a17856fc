package ttt_analyze.rewrite;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands the scheduler the two ways in which a thread waits without a call: for a lock, and in a loop. */
final class Threading {
    private static final String MONITORS = "threads/Monitors", WAITS = "threads/Waits";
    private static final String OF_OBJECT = "(" + Emitter.OBJECT + ")V";

    /** A loop that may be waiting for another thread. */
    private static final class Loop {
        /** Where a round starts, past the place that notes the start of the loop. */
        final Instruction again = Instruction.label();
        int number;
    }

    private int loopCount;

    private Threading() {}

    static void instrument(Program program) {
        Threading threading = new Threading();
        for (Method method : program.methods()) {
            threading.watchLoops(method);
            replaceLocks(method);
        }
    }

    private void watchLoops(Method method) {
        Flow flow = new Flow(method);
        Map<Instruction, Loop> byHead = new HashMap<>(), byJump = new HashMap<>();
        for (Instruction it : flow.code) {
            Instruction head = it.targets.size() == 1 ? it.targets.get(0) : it;
            if (head.index >= it.index || counts(flow, head, it)) continue;
            if (!byHead.containsKey(head)) byHead.computeIfAbsent(head, key -> new Loop()).number = loopCount++;
            byJump.put(it, byHead.get(head));
        }
        Emitter out = new Emitter(method);
        for (Instruction it : flow.code) {
            out.standFor(it);
            if (byJump.containsKey(it)) {
                out.push(byJump.get(it).number);
                out.hook(WAITS, "goRound", "(I)V");
                it.targets.set(0, byJump.get(it).again);
            }
            out.add(it);
            if (byHead.containsKey(it)) {
                out.push(byHead.get(it).number);
                out.hook(WAITS, "enterLoop", "(I)V");
                out.add(byHead.get(it).again);
            }
        }
        out.finish();
    }

    /** Whether the loop steps a local or an iterator of its own on. */
    private static boolean counts(Flow flow, Instruction head, Instruction jump) {
        List<Instruction> carried = flow.liveLocals(head);
        for (Instruction it : flow.code.subList(head.index, jump.index)) {
            boolean steps = it.opcode == Op.IINC;
            if (it.opcode == Op.ALOAD) {
                Instruction next = flow.code.get(it.index + 1);
                steps = next.isCall() && next.member.signature().equals("hasNext()Z");
            }
            if (steps && carried.stream().anyMatch(local -> local.operand == it.operand)) return true;
        }
        return false;
    }

    private static void replaceLocks(Method method) {
        boolean isLocked = Modifier.isSynchronized(method.access);
        method.access &= ~Modifier.SYNCHRONIZED;
        Emitter out = new Emitter(method);
        Method.Handler handler = new Method.Handler();
        if (isLocked) {
            useOwnLock(method, out, "enter");
            handler.start = out.add(Instruction.label());
        }
        for (Instruction it : method.code) {
            out.standFor(it);
            if (isLocked && it.isIn(Op.IRETURN, Op.RETURN)) useOwnLock(method, out, "exit");
            if (it.isIn(Op.MONITORENTER, Op.MONITOREXIT)) {
                out.hook(MONITORS, it.opcode == Op.MONITORENTER ? "enter" : "exit", OF_OBJECT);
            } else {
                out.add(it);
            }
        }
        if (isLocked) {
            handler.end = handler.target = out.add(Instruction.label());
            useOwnLock(method, out, "exit");
            out.add(Op.ATHROW, 0);
            method.handlers.add(handler);
        }
        out.finish();
    }

    private static void useOwnLock(Method method, Emitter out, String use) {
        if (Modifier.isStatic(method.access)) out.add(Op.LDC_W, method.owner.pool.addClass(method.owner.name));
        else out.add(Op.ALOAD, 0);
        out.hook(MONITORS, use, OF_OBJECT);
    }
}
