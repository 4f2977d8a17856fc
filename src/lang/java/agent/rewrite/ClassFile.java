package ttt_analyze.rewrite;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A class of the game's. Only its pool and its methods are written anew. */
final class ClassFile {
    private static final int VERSION_BYTES = 8;

    final Pool pool;
    final int access;
    final String name;
    /** Its superclass, and then its interfaces. */
    final List<String> parents = new ArrayList<>();
    /** The modifiers of each, by its name and type. */
    final Map<String, Integer> fields = new HashMap<>();
    final Map<String, Method> methods = new LinkedHashMap<>();
    /** For each kind of dynamic call, the handle of its bootstrap method and then the arguments of that. */
    final List<int[]> bootstraps = new ArrayList<>();
    String sourceFile = "";

    private final byte[] bytes;
    private final int poolEnd, methodsStart, methodsEnd;

    ClassFile(byte[] bytes) throws IOException {
        this.bytes = bytes;
        ByteArrayInputStream stream = new ByteArrayInputStream(bytes, VERSION_BYTES, bytes.length);
        pool = new Pool(new DataInputStream(stream));
        poolEnd = bytes.length - stream.available();

        ByteBuffer in = ByteBuffer.wrap(bytes, poolEnd, bytes.length - poolEnd);
        access = in.getChar();
        name = pool.className(in.getChar());
        parents.add(pool.className(in.getChar()));
        for (int count = in.getChar(); count > 0; count--) parents.add(pool.className(in.getChar()));
        for (int count = in.getChar(); count > 0; count--) {
            int modifiers = in.getChar();
            fields.put(pool.text(in.getChar()) + pool.text(in.getChar()), modifiers);
            readAttributes(in);
        }
        methodsStart = in.position();
        for (int count = in.getChar(); count > 0; count--) {
            Method method = addMethod(in.getChar(), pool.text(in.getChar()), pool.text(in.getChar()));
            ByteBuffer code = readAttributes(in).get("Code");
            if (code != null) Bytecode.read(method, code);
        }
        methodsEnd = in.position();

        Map<String, ByteBuffer> attributes = readAttributes(in);
        if (attributes.containsKey("SourceFile")) sourceFile = pool.text(attributes.get("SourceFile").getChar());
        ByteBuffer table = attributes.get("BootstrapMethods");
        for (int count = table == null ? 0 : table.getChar(); count > 0; count--) {
            int handle = table.getChar();
            int[] bootstrap = new int[1 + table.getChar()];
            for (int place = 0; place < bootstrap.length; place++) {
                bootstrap[place] = place == 0 ? handle : table.getChar();
            }
            bootstraps.add(bootstrap);
        }
    }

    private Map<String, ByteBuffer> readAttributes(ByteBuffer in) {
        Map<String, ByteBuffer> attributes = new HashMap<>();
        for (int count = in.getChar(); count > 0; count--) attributes.put(pool.text(in.getChar()), readAttribute(in));
        return attributes;
    }

    static ByteBuffer readAttribute(ByteBuffer in) {
        byte[] content = new byte[in.getInt()];
        in.get(content);
        return ByteBuffer.wrap(content);
    }

    Method addMethod(int modifiers, String methodName, String descriptor) {
        Method method = new Method(this, modifiers, methodName, descriptor);
        methods.put(method.member.signature(), method);
        return method;
    }

    /** Null if it has none. */
    Method initializer() {
        return methods.get("<clinit>()V");
    }

    boolean isInterface() {
        return Modifier.isInterface(access);
    }

    /** The bootstrap method of a dynamic call. */
    Member bootstrapOf(Instruction call) {
        return pool.member(pool.targetOfHandle(bootstraps.get(pool.bootstrapOf(call.operand))[0]));
    }

    /** The handle of the method behind a lambda or a method reference. 0 if the instruction makes neither. */
    int handleOf(Instruction it) {
        boolean isLambda = it.opcode == Op.INVOKEDYNAMIC && bootstrapOf(it).owner.endsWith("/LambdaMetafactory");
        return isLambda ? bootstraps.get(pool.bootstrapOf(it.operand))[2] : 0;
    }

    /** The method behind a lambda or a method reference, or null. */
    Member bodyOf(Instruction it) {
        return handleOf(it) == 0 ? null : pool.member(pool.targetOfHandle(handleOf(it)));
    }

    byte[] write() throws IOException {
        ByteArrayOutputStream methodBytes = new ByteArrayOutputStream(), all = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(methodBytes);
        out.writeShort(methods.size());
        for (Method method : methods.values()) {
            Bytecode.writeShorts(out, method.access, pool.addText(method.member.name));
            Bytecode.writeShorts(out, pool.addText(method.member.descriptor), method.code.isEmpty() ? 0 : 1);
            if (method.code.isEmpty()) continue;
            byte[] code = Bytecode.write(method);
            out.writeShort(pool.addText("Code"));
            out.writeInt(code.length);
            out.write(code);
        }
        all.write(bytes, 0, VERSION_BYTES);
        pool.write(new DataOutputStream(all));
        all.write(bytes, poolEnd, methodsStart - poolEnd);
        methodBytes.writeTo(all);
        all.write(bytes, methodsEnd, bytes.length - methodsEnd);
        return all.toByteArray();
    }
}
