package ttt_analyze.rewrite;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/** Reads and writes the Code attribute of a method. Of its own attributes only the line numbers are kept. */
final class Bytecode {
    private static final String LINES = "LineNumberTable";

    private final Method method;
    private final Map<Integer, Instruction> labels = new TreeMap<>();

    private Bytecode(Method method) {
        this.method = method;
    }

    static void read(Method method, ByteBuffer in) {
        new Bytecode(method).read(in);
    }

    private void read(ByteBuffer in) {
        method.maxStack = in.getChar();
        method.maxLocals = in.getChar();
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        Instruction[] instructions = new Instruction[bytes.length + 1];
        for (ByteBuffer code = ByteBuffer.wrap(bytes); code.hasRemaining(); ) {
            instructions[code.position()] = readInstruction(code);
        }
        for (int count = in.getChar(); count > 0; count--) {
            Method.Handler handler = new Method.Handler();
            handler.start = labelAt(in.getChar());
            handler.end = labelAt(in.getChar());
            handler.target = labelAt(in.getChar());
            handler.type = in.getChar();
            method.handlers.add(handler);
        }
        int[] lines = new int[instructions.length];
        for (int count = in.getChar(); count > 0; count--) {
            boolean hasLines = method.owner.pool.text(in.getChar()).equals(LINES);
            ByteBuffer table = ClassFile.readAttribute(in);
            for (int row = hasLines ? table.getChar() : 0; row > 0; row--) lines[table.getChar()] = table.getChar();
        }
        for (int offset = 0, line = 0; offset < instructions.length; offset++) {
            if (lines[offset] > 0) line = lines[offset];
            if (labels.containsKey(offset)) method.code.add(labels.get(offset));
            if (instructions[offset] == null) continue;
            instructions[offset].line = line;
            method.code.add(instructions[offset]);
        }
    }

    private Instruction labelAt(int offset) {
        labels.putIfAbsent(offset, Instruction.label());
        return labels.get(offset);
    }

    private Instruction readInstruction(ByteBuffer in) {
        int offset = in.position(), first = in.get() & 0xff;
        boolean isWide = first == Op.WIDE;
        Instruction it = new Instruction(isWide ? in.get() & 0xff : first, 0);
        int opcode = it.opcode;
        if (it.isIn(Op.JSR, Op.RET) || opcode > Op.GOTO_W) {
            throw new Unfit("it has an instruction that we do not know");
        } else if (it.isIn(Op.ILOAD_0, Op.IALOAD - 1) || it.isIn(Op.ISTORE_0, Op.IASTORE - 1)) {
            int form = opcode - (opcode < Op.IALOAD ? Op.ILOAD_0 : Op.ISTORE_0);
            it.opcode = (opcode < Op.IALOAD ? Op.ILOAD : Op.ISTORE) + form / 4;
            it.operand = form % 4;
        } else if (usesLocal(it)) {
            it.operand = isWide ? in.getChar() : in.get() & 0xff;
            if (opcode == Op.IINC) it.extra = isWide ? in.getShort() : in.get();
        } else if (isShortJump(it) || opcode == Op.GOTO_W) {
            it.targets.add(labelAt(offset + (opcode == Op.GOTO_W ? in.getInt() : in.getShort())));
        } else if (it.isIn(Op.TABLESWITCH, Op.LOOKUPSWITCH)) {
            readSwitch(it, offset, in);
        } else {
            it.operand = (int) readNumber(in, operandBytes(it));
            it.extra = (int) readNumber(in, extraBytes(it));
            if (it.isIn(Op.GETSTATIC, Op.INVOKEDYNAMIC)) it.member = method.owner.pool.member(it.operand);
        }
        return it;
    }

    private void readSwitch(Instruction it, int offset, ByteBuffer in) {
        readNumber(in, -in.position() & 3);
        it.targets.add(labelAt(offset + in.getInt()));
        boolean isTable = it.opcode == Op.TABLESWITCH;
        int low = isTable ? in.getInt() : 1;
        it.keys = new int[in.getInt() - low + 1];
        for (int row = 0; row < it.keys.length; row++) {
            it.keys[row] = isTable ? low + row : in.getInt();
            it.targets.add(labelAt(offset + in.getInt()));
        }
    }

    private static long readNumber(ByteBuffer in, int bytes) {
        return bytes == 0 ? 0 : readNumber(in, bytes - 1) << 8 | in.get() & 0xff;
    }

    private static boolean usesLocal(Instruction it) {
        return it.isIn(Op.ILOAD, Op.ALOAD) || it.isIn(Op.ISTORE, Op.ASTORE) || it.opcode == Op.IINC;
    }

    private static boolean isShortJump(Instruction it) {
        return it.isIn(Op.IFEQ, Op.GOTO) || it.isIn(Op.IFNULL, Op.IFNONNULL);
    }

    private static int operandBytes(Instruction it) {
        if (it.opcode == Op.BIPUSH || it.opcode == Op.LDC || it.opcode == Op.NEWARRAY) return 1;
        boolean hasTwo = it.isIn(Op.SIPUSH, Op.LDC2_W) || it.isIn(Op.GETSTATIC, Op.ANEWARRAY)
                || it.isIn(Op.CHECKCAST, Op.INSTANCEOF) || it.opcode == Op.MULTIANEWARRAY;
        return hasTwo ? 2 : 0;
    }

    private static int extraBytes(Instruction it) {
        return it.isIn(Op.INVOKEINTERFACE, Op.INVOKEDYNAMIC) ? 2 : it.opcode == Op.MULTIANEWARRAY ? 1 : 0;
    }

    /** Whether the method's code is within the limits of the format. */
    static boolean fits(Method method) throws IOException {
        boolean fits = writeInstructions(method).size() <= 0xffff;
        for (Instruction it : method.code) {
            if (isShortJump(it)) fits &= Math.abs(it.targets.get(0).offset - it.offset) <= Short.MAX_VALUE;
        }
        return fits;
    }

    static byte[] write(Method method) throws IOException {
        // That also gives each label its offset.
        if (!fits(method)) throw new Unfit("its method " + method.member.shown() + " is too large");
        ByteArrayOutputStream code = writeInstructions(method), bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        writeShorts(out, method.maxStack, method.maxLocals, 0, code.size());
        code.writeTo(out);
        out.writeShort(method.handlers.size());
        for (Method.Handler handler : method.handlers) {
            writeShorts(out, handler.start.offset, handler.end.offset, handler.target.offset, handler.type);
        }
        Map<Integer, Integer> lines = new TreeMap<>();
        int line = 0;
        for (Instruction it : method.code) {
            if (it.opcode != Op.LABEL && it.line != line) lines.put(it.offset, line = it.line);
        }
        writeShorts(out, 1, method.owner.pool.addText(LINES));
        out.writeInt(2 + 4 * lines.size());
        out.writeShort(lines.size());
        for (Map.Entry<Integer, Integer> row : lines.entrySet()) writeShorts(out, row.getKey(), row.getValue());
        return bytes.toByteArray();
    }

    static void writeShorts(DataOutputStream out, int... numbers) throws IOException {
        for (int number : numbers) out.writeShort(number);
    }

    private static ByteArrayOutputStream writeInstructions(Method method) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Instruction it : method.code) {
            it.offset = out.size();
            if (usesLocal(it)) writeUseOfLocal(it, out);
            else if (it.opcode != Op.LABEL) writeInstruction(it, out);
        }
        return bytes;
    }

    private static void writeUseOfLocal(Instruction it, DataOutputStream out) throws IOException {
        if (it.operand < 4 && it.opcode != Op.IINC) {
            int first = it.opcode < Op.ISTORE ? Op.ILOAD_0 - 4 * Op.ILOAD : Op.ISTORE_0 - 4 * Op.ISTORE;
            out.writeByte(first + 4 * it.opcode + it.operand);
            return;
        }
        int bytes = it.operand > 0xff || it.extra != (byte) it.extra ? 2 : 1;
        writeNumber(out, Op.WIDE << 8 | it.opcode, bytes);
        writeNumber(out, it.operand, bytes);
        if (it.opcode == Op.IINC) writeNumber(out, it.extra, bytes);
    }

    private static void writeInstruction(Instruction it, DataOutputStream out) throws IOException {
        out.writeByte(it.opcode);
        writeNumber(out, it.operand, operandBytes(it));
        writeNumber(out, it.extra, extraBytes(it));
        if (it.targets.isEmpty()) return;
        if (it.keys != null) writeNumber(out, 0, -out.size() & 3);
        writeNumber(out, it.targets.get(0).offset - it.offset, isShortJump(it) ? 2 : 4);
        if (it.keys == null) return;
        boolean isTable = it.opcode == Op.TABLESWITCH;
        if (isTable) out.writeInt(it.keys[0]);
        out.writeInt(isTable ? it.keys[it.keys.length - 1] : it.keys.length);
        for (int row = 0; row < it.keys.length; row++) {
            if (!isTable) out.writeInt(it.keys[row]);
            out.writeInt(it.targets.get(row + 1).offset - it.offset);
        }
    }

    private static void writeNumber(DataOutputStream out, int number, int bytes) throws IOException {
        while (bytes-- > 0) out.writeByte(number >> 8 * bytes);
    }
}
