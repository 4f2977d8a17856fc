package ttt_analyze.rewrite;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** What a method holds before each of its instructions: the kinds on its stack, and the locals that it will read. */
final class Flow {
    private static final int KINDS = Member.KINDS.length();

    final Method method;
    final List<Instruction> code;
    private final String[] stacks;
    /** Each local has a bit for each kind. Null until it is needed. */
    private BitSet[] live;

    Flow(Method method) {
        this.method = method;
        code = method.code;
        for (int index = 0; index < code.size(); index++) code.get(index).index = index;
        stacks = new String[code.size()];
        Deque<Instruction> pending = new ArrayDeque<>();
        reach(code.get(0), "", pending);
        for (Method.Handler handler : method.handlers) reach(handler.target, "A", pending);
        while (!pending.isEmpty()) {
            Instruction it = pending.pop();
            for (Instruction next : successors(it)) reach(next, stackAfter(it), pending);
        }
    }

    private void reach(Instruction it, String stack, Deque<Instruction> pending) {
        if (stacks[it.index] != null) return;
        stacks[it.index] = stack;
        pending.push(it);
    }

    /** Null if the instruction cannot be reached. */
    String stackBefore(Instruction it) {
        return stacks[it.index];
    }

    /** How many values lie below those that the instruction takes. */
    int floorOf(Instruction it) {
        return stackBefore(it).length() - it.pops(stackBefore(it));
    }

    private String stackAfter(Instruction it) {
        String stack = stackBefore(it);
        int floor = floorOf(it);
        StringBuilder after = new StringBuilder(stack.substring(0, floor));
        int[] copies = it.copies(stack);
        if (copies != null) for (int source : copies) after.append(stack.charAt(floor + source));
        char result = it.result(method.owner.pool);
        return result == 'V' ? after.toString() : after.append(result).toString();
    }

    /** Where it may go on to, unless it throws. */
    List<Instruction> successors(Instruction it) {
        List<Instruction> successors = new ArrayList<>(it.targets);
        if (it.fallsThrough() && it.index + 1 < code.size()) successors.add(code.get(it.index + 1));
        return successors;
    }

    /** Where it may go on to if it throws. */
    List<Instruction> catchers(Instruction it) {
        List<Instruction> catchers = new ArrayList<>();
        for (Method.Handler handler : method.handlers) {
            if (handler.start.index <= it.index && it.index < handler.end.index) catchers.add(handler.target);
        }
        return catchers;
    }

    /** An instruction to load each local that may still be read. */
    List<Instruction> liveLocals(Instruction it) {
        if (live == null) findLiveLocals();
        List<Instruction> loads = new ArrayList<>();
        BitSet bits = live[it.index];
        for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
            loads.add(new Instruction(Op.ILOAD + bit % KINDS, bit / KINDS));
        }
        return loads;
    }

    private void findLiveLocals() {
        live = new BitSet[code.size()];
        for (int index = 0; index < live.length; index++) live[index] = new BitSet();
        for (boolean hasGrown = true; hasGrown; ) {
            hasGrown = false;
            for (int index = live.length - 1; index >= 0; index--) {
                Instruction it = code.get(index);
                BitSet bits = new BitSet();
                for (Instruction next : successors(it)) bits.or(live[next.index]);
                if (it.isIn(Op.ISTORE, Op.ASTORE)) bits.clear(KINDS * it.operand, KINDS * (it.operand + 1));
                if (it.isIn(Op.ILOAD, Op.ALOAD)) bits.set(KINDS * it.operand + it.opcode - Op.ILOAD);
                if (it.opcode == Op.IINC) bits.set(KINDS * it.operand);
                for (Instruction next : catchers(it)) bits.or(live[next.index]);
                hasGrown |= !bits.equals(live[index]);
                live[index] = bits;
            }
        }
    }

    /** Whether the method has nothing left to do after this call but to return. */
    boolean isTailCall(Instruction call) {
        Instruction next = code.get(call.index + 1);
        for (int steps = 0; steps < code.size(); steps++) {
            if (!(next.opcode == Op.LABEL || next.isGoto() || next.isIn(Op.POP, Op.POP2))) break;
            next = successors(next).get(0);
        }
        return next.isIn(Op.IRETURN, Op.RETURN) && floorOf(call) == 0 && catchers(call).isEmpty();
    }
}
