package ttt_analyze.rewrite;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a game's stack visible, and lets it be built up again. Before each call that may lead to a read or a draw, a
 * method hands its live values to {@code Frames}. While that is resuming, the method takes them back as it is entered,
 * and jumps to the call. Any method may go without: the agent then sees that a frame is missing.
 */
final class Resumption {
    private static final String FRAMES = "Frames";

    private final Program program;
    private final Rewriter rewriter;
    /** The methods that may lead to a read or a draw, and the names by which such lambdas are called. */
    private final Set<Method> pausing = new HashSet<>();
    private final Set<String> pausingLambdas = new HashSet<>();

    /** A call, and all that the method holds there: its locals, the rest of its stack, and last the call's operands. */
    private static final class Site {
        final Instruction label = Instruction.label();
        List<Instruction> values;
    }

    Resumption(Program program, Rewriter rewriter) {
        this.program = program;
        this.rewriter = rewriter;
        for (boolean hasGrown = true; hasGrown; ) {
            hasGrown = false;
            for (Method method : program.methods()) {
                for (Instruction it : method.code) {
                    Member body = method.owner.bodyOf(it);
                    if (body != null && anyPauses(program.targets(body, true))) {
                        hasGrown |= pausingLambdas.add(it.member.name);
                    }
                    if (!pausing.contains(method) && mayPause(it)) hasGrown |= pausing.add(method);
                }
            }
        }
    }

    private boolean mayPause(Instruction it) {
        if (!it.isCall()) return false;
        boolean isOfLambda = it.opcode == Op.INVOKEINTERFACE && pausingLambdas.contains(it.member.name);
        return rewriter.reads.contains(it) || rewriter.draws.contains(it) || isOfLambda
                || anyPauses(program.targets(it));
    }

    private boolean anyPauses(List<Method> methods) {
        for (Method method : methods) if (pausing.contains(method)) return true;
        return false;
    }

    void instrument(Method method) throws IOException {
        // A lock cannot be taken again by a jump, and an initializer cannot be entered again.
        boolean isResumable = pausing.contains(method) && method != method.owner.initializer();
        for (Instruction it : method.code) isResumable &= it.opcode != Op.MONITORENTER;
        if (!isResumable && method.handlers.isEmpty()) return;

        List<Instruction> code = method.code, targets = new ArrayList<>();
        for (Method.Handler handler : method.handlers) targets.add(handler.target);
        emit(method, isResumable);
        if (Bytecode.fits(method)) return;
        method.code = code;
        for (int place = 0; place < targets.size(); place++) method.handlers.get(place).target = targets.get(place);
        emit(method, false);
    }

    private void emit(Method method, boolean isResumable) {
        Flow flow = new Flow(method);
        Emitter out = new Emitter(method);
        Instruction depth = out.locals("I", method.maxLocals).get(0), dispatch = Instruction.label();
        out.hook(FRAMES, "depth", "()I");
        out.store(depth);
        if (isResumable) {
            out.hook(FRAMES, "isResuming", "()Z");
            out.jump(Op.IFNE, dispatch);
        }
        List<Site> sites = new ArrayList<>();
        for (Instruction it : flow.code) {
            out.standFor(it);
            if (isResumable && mayPause(it) && flow.stackBefore(it) != null) {
                sites.add(emitSite(out, flow, it, sites.size(), depth));
            } else {
                out.add(it);
            }
        }
        // These lie outside every range that is caught, so that no handler of the game's can hold up its end.
        for (Method.Handler handler : method.handlers) {
            Instruction original = handler.target;
            handler.target = out.add(Instruction.label());
            out.load(depth);
            out.hook(FRAMES, "caught", "(I)V");
            out.jump(Op.GOTO, original);
        }
        if (isResumable) emitDispatch(out, dispatch, sites);
        out.finish();
    }

    private Site emitSite(Emitter out, Flow flow, Instruction call, int number, Instruction depth) {
        Site site = new Site();
        List<Instruction> stack = out.locals(flow.stackBefore(call), depth.operand + 1);
        site.values = flow.liveLocals(call);
        site.values.addAll(stack);

        out.spill(stack);
        out.add(site.label);
        for (Instruction value : site.values) {
            out.load(value);
            out.hook(FRAMES, "keep", "(" + Emitter.typeOf(kindOf(value)) + ")V");
        }
        out.push(flow.method.member.toString());
        out.push(number);
        out.push(call.operandTypes().size());
        out.push(flow.isTailCall(call) ? 1 : 0);
        out.hook(FRAMES, "enter", "(" + Emitter.STRING + "IIZ)V");
        if (rewriter.reads.contains(call)) out.hook("Console", "beforeRead", "()V");
        for (Instruction value : stack) out.load(value);
        out.add(call);
        out.load(depth);
        out.hook(FRAMES, "leave", "(I)V");
        return site;
    }

    private static void emitDispatch(Emitter out, Instruction label, List<Site> sites) {
        out.add(label);
        out.hook(FRAMES, "resume", "()I");
        Instruction choice = out.add(Op.LOOKUPSWITCH, 0);
        choice.keys = new int[sites.size() - 1];
        for (int number = 0; number < sites.size(); number++) {
            if (number > 0) choice.keys[number - 1] = number;
            choice.targets.add(out.add(Instruction.label()));
            for (Instruction value : sites.get(number).values) {
                out.hook(FRAMES, "take" + kindOf(value), "()" + Emitter.typeOf(kindOf(value)));
                out.store(value);
            }
            out.jump(Op.GOTO, sites.get(number).label);
        }
    }

    private static char kindOf(Instruction load) {
        return Member.KINDS.charAt(load.opcode - Op.ILOAD);
    }
}
