package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.List;

/** One instruction, in its general form: {@code iload_2} is {@code iload} with the operand 2. */
final class Instruction {
    int opcode;
    /** A local, a place in the pool or a number, and whatever follows that. */
    int operand, extra;
    /** The labels that it may jump to. A switch has its default first, and a key for each of the others. */
    final List<Instruction> targets = new ArrayList<>(0);
    int[] keys;
    /** What it calls, or the field that it uses. */
    Member member;
    int line;
    /** Its place in the list that was last analysed, and in the bytes that were last written. */
    int index, offset;

    Instruction(int opcode, int operand) {
        this.opcode = opcode;
        this.operand = operand;
    }

    static Instruction label() {
        return new Instruction(Op.LABEL, 0);
    }

    boolean isIn(int firstOpcode, int lastOpcode) {
        return firstOpcode <= opcode && opcode <= lastOpcode;
    }

    boolean isCall() {
        return isIn(Op.INVOKEVIRTUAL, Op.INVOKEDYNAMIC);
    }

    boolean hasReceiver() {
        return isCall() && opcode != Op.INVOKESTATIC && opcode != Op.INVOKEDYNAMIC;
    }

    boolean isGoto() {
        return opcode == Op.GOTO || opcode == Op.GOTO_W;
    }

    boolean fallsThrough() {
        return !(isGoto() || isIn(Op.TABLESWITCH, Op.RETURN) || opcode == Op.ATHROW);
    }

    /** The types that a call takes from the stack, its receiver's first. */
    List<String> operandTypes() {
        List<String> types = member.parameters();
        if (hasReceiver()) types.add(0, member.ownerType());
        return types;
    }

    /** How many values it takes from `stack`, which has a letter for the kind of each. */
    int pops(String stack) {
        if (isCall()) return operandTypes().size();
        if (opcode == Op.MULTIANEWARRAY) return extra;
        if (opcode == Op.POP2) return valuesIn(stack, 2);
        if (isIn(Op.DUP, Op.SWAP - 1)) return valuesIn(stack, 1 + (opcode - Op.DUP) / 3 + (opcode - Op.DUP) % 3);
        if (isIn(Op.IASTORE, Op.SASTORE)) return 3;
        if (opcode < Op.IALOAD || opcode == Op.IINC || isGoto() || isIn(Op.RETURN, Op.GETSTATIC) || opcode == Op.NEW) {
            return 0;
        }
        boolean isBinary = isIn(Op.IALOAD, Op.SALOAD) || isIn(Op.SWAP, Op.INEG - 1) || isIn(Op.DNEG + 1, Op.LXOR)
                || isIn(Op.I2S + 1, Op.DCMPG) || isIn(Op.IF_ICMPEQ, Op.GOTO - 1) || opcode == Op.PUTFIELD;
        return isBinary ? 2 : 1;
    }

    /** For each value that it leaves, which of its operands that is. Null unless it only copies or swaps them. */
    int[] copies(String stack) {
        if (!isIn(Op.DUP, Op.SWAP)) return null;
        if (opcode == Op.SWAP) return new int[] {1, 0};
        int taken = pops(stack), copied = valuesIn(stack, opcode < Op.DUP2 ? 1 : 2);
        int[] sources = new int[copied + taken];
        for (int place = 0; place < sources.length; place++) sources[place] = (place + taken - copied) % taken;
        return sources;
    }

    private static int valuesIn(String stack, int slots) {
        int values = 0;
        while (slots > 0) slots -= Member.slotsOf(stack.charAt(stack.length() - ++values));
        return values;
    }

    /** The kind of the new value that it leaves, or V. */
    char result(Pool pool) {
        if (isIn(1, Op.SIPUSH)) return "AIIIIIIIJJFFFDDII".charAt(opcode - 1);
        if (isIn(Op.LDC, Op.LDC2_W)) return pool.kindOfConstant(operand);
        if (isIn(Op.ILOAD, Op.ALOAD)) return Member.KINDS.charAt(opcode - Op.ILOAD);
        if (isIn(Op.IALOAD, Op.SALOAD)) return "IJFDAIII".charAt(opcode - Op.IALOAD);
        if (isIn(Op.IADD, Op.DNEG)) return Member.KINDS.charAt(opcode % 4);
        if (isIn(Op.DNEG + 1, Op.LXOR)) return Member.KINDS.charAt(opcode % 2);
        if (isIn(Op.I2L, Op.DCMPG)) return "JFDIFDIJDIJFIIIIIIII".charAt(opcode - Op.I2L);
        if (isCall() || opcode == Op.GETSTATIC || opcode == Op.GETFIELD) return Member.kindOf(member.result());
        if (opcode == Op.ARRAYLENGTH || opcode == Op.INSTANCEOF) return 'I';
        return isIn(Op.NEW, Op.ANEWARRAY) || opcode == Op.CHECKCAST || opcode == Op.MULTIANEWARRAY ? 'A' : 'V';
    }
}
