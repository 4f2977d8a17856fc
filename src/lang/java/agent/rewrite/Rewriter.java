package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands the agent all that a game does with chance, time and the world, and lets it stop any loop. */
final class Rewriter {
    private static final String RANDOM = "java/util/Random", GENERATOR = Emitter.PLAY + "Generator";

    private static final Pattern GENERATORS = Pattern.compile("Ljava/.*Random(Generator)?;");
    private static final Pattern TABLES =
            Pattern.compile("Ljava/(lang/Iterable|util/.*(Collection|Set|Map|Hashtable));");
    /** The methods whose outcome does not hang on the order of their receiver. */
    private static final Pattern ORDERLESS = Pattern.compile(
            "<init>|get\\w*|put\\w*|add\\w*|remove(All)?|retainAll|contains\\w*|compute\\w*|merge"
            + "|replace|size|isEmpty|clear|equals|keySet|values|entrySet");
    private static final Pattern ROUNDS =
            Pattern.compile("java/lang/(Strict)?Math\\.(floor|ceil|rint|round|abs)\\([FD].*");
    /** The library calls these, and must be given real numbers. */
    private static final Pattern CALLBACKS = Pattern.compile("(applyAs|getAs|next)Double|(double|float)Value");

    private final Program program;
    private final Uses uses;
    private final Set<String> lambdaBodies = new HashSet<>();
    private boolean drawsFractions;

    /** The calls that draw, and those that may wait for the user. */
    final Set<Instruction> draws = new HashSet<>(), reads = new HashSet<>();

    private Method method;
    private Emitter out;
    private int firstFreeLocal;

    Rewriter(Program program) {
        this.program = program;
        uses = new Uses(program);
        for (Method each : program.methods()) {
            for (Instruction it : each.code) {
                Library.Rule rule = program.ruleFor(each, it);
                drawsFractions |= rule != null && rule.kind == Library.Kind.DRAW && isFraction(it.member.result());
                if (each.owner.bodyOf(it) != null) lambdaBodies.add(each.owner.bodyOf(it).signature());
            }
        }
    }

    private static boolean isFraction(String type) {
        return type.equals("D") || type.equals("F");
    }

    void rewrite(Method subject) {
        method = subject;
        out = new Emitter(method);
        firstFreeLocal = method.maxLocals;
        Set<Instruction> passed = new HashSet<>();
        for (Instruction it : method.code) {
            out.standFor(it);
            if (it.opcode == Op.LABEL) passed.add(it);
            if (!it.targets.isEmpty() && passed.contains(it.targets.get(0))) out.hook("Control", "poll", "()V");
            if (it.isCall()) {
                rewriteCall(it);
            } else if (it.opcode == Op.NEW && method.owner.pool.className(it.operand).equals(RANDOM)) {
                out.add(Op.NEW, method.owner.pool.addClass(GENERATOR));
            } else if (!drawsFractions || !rewriteArithmetic(it)) {
                out.add(it);
            }
        }
        out.finish();
    }

    private void rewriteCall(Instruction call) {
        Member target = call.member;
        Library.Rule rule = program.ruleFor(method, call);
        if (rule == null) {
            out.add(call);
        } else if (target.owner.equals(RANDOM) && target.name.equals("<init>")) {
            boolean isByClock = uses.seedings.contains(call);
            if (isByClock) out.add(Op.POP2, 0);
            out.call(Op.INVOKESPECIAL, new Member(GENERATOR, "<init>", isByClock ? "()V" : target.descriptor));
        } else if (uses.seedings.contains(call)) {
            standIn("Generators", "seedByClock", call);
        } else if (drawsFractions && ROUNDS.matcher(target.toString()).matches()) {
            standIn("Arithmetic", target.name, call);
        } else {
            rewriteLibraryCall(call, rule);
        }
        // A hash that goes into another matters only where that one does.
        if (isHashing(call) && !method.member.signature().equals("hashCode()I")) out.hook("Hashes", "used", "()V");
        if (uses.spellings.contains(call)) {
            out.add(Op.DUP, 0);
            out.hook("Hashes", "spelt", "(" + Emitter.OBJECT + ")V");
        }
    }

    private void rewriteLibraryCall(Instruction call, Library.Rule rule) {
        Member target = program.foreignTarget(method, call);
        boolean isIdle = uses.idle.contains(call);
        if (rule.kind == Library.Kind.CLOCK && !isIdle) doubt("it reads the clock");
        if (program.readsAFile(rule)) doubt("it reads a file");
        if (rule.kind == Library.Kind.DOUBT) doubt("it uses " + target.shown() + ", which we cannot follow");
        if (rule.kind == Library.Kind.DRAW && isIdle) out.hook("Generators", "idle", "()V");
        guardOperands(call, rule);

        Instruction made = call;
        if (rule.standIn != null) {
            made = standIn(rule.standIn, uses.picks.contains(call) ? "pick" : target.name, call);
        } else if (rule.kind == Library.Kind.CLOCK && target.owner.equals("java/lang/System")) {
            standIn("Clock", isIdle ? "stopped" : target.name, call);
        } else {
            out.add(call);
        }
        if (rule.waits()) reads.add(made);
        if (rule.kind == Library.Kind.DRAW) draws.add(made);
    }

    private void doubt(String cause) {
        out.push(cause);
        out.hook("Game", "doubt", "(" + Emitter.STRING + ")V");
    }

    /** Calls a method of the agent's instead, which takes the receiver too, and knows every reference as an Object. */
    private Instruction standIn(String type, String name, Instruction call) {
        StringBuilder descriptor = new StringBuilder("(");
        for (char kind : Member.kindsOf(call.operandTypes()).toCharArray()) descriptor.append(Emitter.typeOf(kind));
        String result = call.member.result();
        boolean isObject = result.startsWith("L");
        Instruction made = out.hook(type, name, descriptor + ")" + (isObject ? Emitter.OBJECT : result));
        if (isObject) out.add(Op.CHECKCAST, method.owner.pool.addClass(result.substring(1, result.length() - 1)));
        return made;
    }

    private static boolean isHashing(Instruction call) {
        Member target = call.member;
        if (target.owner.equals("java/lang/String")) return false;
        return target.name.matches("hashCode|deepHashCode") || target.toString().startsWith("java/util/Objects.hash(");
    }

    /** Shows the agent those operands of a call that could bring chance into it. */
    private void guardOperands(Instruction call, Library.Rule rule) {
        List<String> types = call.operandTypes();
        if (call.hasReceiver()) types.set(0, program.foreignTarget(method, call).ownerType());
        List<String> guards = new ArrayList<>();
        boolean hasGuards = false;
        for (String type : types) {
            guards.add(guardFor(call, rule, type, call.hasReceiver() && guards.isEmpty()));
            hasGuards |= guards.get(guards.size() - 1) != null;
        }
        if (!hasGuards) return;
        List<Instruction> locals = out.locals(Member.kindsOf(types), firstFreeLocal);
        out.spill(locals);
        for (int place = 0; place < types.size(); place++) {
            out.load(locals.get(place));
            if (guards.get(place) == null) continue;
            if (isFraction(types.get(place))) {
                settle(types.get(place));
            } else {
                String[] guard = guards.get(place).split("\\.");
                out.add(Op.DUP, 0);
                out.hook(guard[0], guard[1], "(" + Emitter.OBJECT + ")V");
            }
        }
    }

    /** A class of the agent's and its method, or null. */
    private String guardFor(Instruction call, Library.Rule rule, String type, boolean isReceiver) {
        Member target = call.member;
        if (isFraction(type)) return drawsFractions ? "Arithmetic.settle" : null;
        if (Member.kindOf(type) != 'A' || rule.standIn != null || isReceiver && target.name.equals("<init>")) {
            return null;
        }
        if (isHashing(call)) {
            if (call.opcode == Op.INVOKEDYNAMIC) return "Hashes.ofFields";
            if (call.opcode == Op.INVOKESPECIAL) return "Hashes.ofIdentity";
            if (isReceiver || !type.startsWith("[")) return "Hashes.of";
            return target.name.startsWith("deep") ? "Hashes.ofNested" : "Hashes.ofElements";
        }
        if (GENERATORS.matcher(type).matches()) return "Generators.use";
        if (TABLES.matcher(type).matches()) {
            boolean isOrderless = isReceiver ? ORDERLESS.matcher(target.name).matches()
                                             : target.name.matches("(contains|remove|retain)All|unmodifiable\\w+");
            return isOrderless ? null : "Hashes.iterate";
        }
        boolean spells = type.equals(Emitter.OBJECT) && target.name.matches("toString|append|valueOf");
        return spells ? "Hashes.iterate" : null;
    }

    private void settle(String type) {
        out.hook("Arithmetic", "settle", "(" + type + ")" + type);
    }

    /** Lets an open fraction pass through an instruction, or settles it first. Whether the instruction is replaced. */
    private boolean rewriteArithmetic(Instruction it) {
        int opcode = it.opcode;
        if (it.isIn(Op.IADD, Op.DNEG) && opcode % 4 >= 2) {
            String type = opcode % 4 == 2 ? "F" : "D";
            String name = "add subtract multiply divide remainder negate".split(" ")[(opcode - Op.IADD) / 4];
            out.hook("Arithmetic", name, "(" + type + (opcode < Op.INEG ? type : "") + ")" + type);
        } else if (it.isIn(Op.F2I, Op.D2F)) {
            int form = opcode - Op.F2I;
            String name = "toInt toLong toDouble toInt toLong toFloat".split(" ")[form];
            out.hook("Arithmetic", name, (form < 3 ? "(F)" : "(D)") + it.result(method.owner.pool));
        } else if (it.isIn(Op.FCMPL, Op.DCMPG)) {
            out.push((opcode - Op.FCMPL) % 2 == 0 ? -1 : 1);
            out.hook("Arithmetic", "compare", opcode - Op.FCMPL < 2 ? "(FFI)I" : "(DDI)I");
        } else {
            // The library can see into arrays and records.
            Member own = method.member;
            boolean isCallback = lambdaBodies.contains(own.signature()) || CALLBACKS.matcher(own.name).matches();
            if (it.isIn(Op.FASTORE, Op.DASTORE)) settle(opcode == Op.FASTORE ? "F" : "D");
            if (it.isIn(Op.FRETURN, Op.DRETURN) && isCallback) settle(own.result());
            if (opcode == Op.PUTFIELD && isFraction(it.member.descriptor)
                    && method.owner.parents.contains("java/lang/Record")) {
                settle(it.member.descriptor);
            }
            return false;
        }
        return true;
    }
}
