package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.List;

/** A method of the game's. An abstract one has no instructions. */
final class Method {
    /** Labels, and the class that is caught, as a place in the pool. */
    static final class Handler {
        Instruction start, end, target;
        int type;
    }

    final ClassFile owner;
    final Member member;
    int access;
    List<Instruction> code = new ArrayList<>();
    final List<Handler> handlers = new ArrayList<>();
    int maxStack, maxLocals;

    Method(ClassFile owner, int access, String name, String descriptor) {
        this.owner = owner;
        this.access = access;
        member = new Member(owner.name, name, descriptor);
    }

    /** As in {@code Game.java, line 7}. */
    String placeOf(Instruction instruction) {
        return owner.sourceFile + ", line " + instruction.line;
    }
}
