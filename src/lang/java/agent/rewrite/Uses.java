package ttt_analyze.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Follows a value through a program, to show that it decides nothing: a time that is printed, or the length of a
 * pause.
 */
final class Uses {
    private static final Pattern SLEEPS =
            Pattern.compile("(java/lang/Thread|java/util/concurrent/TimeUnit|ttt_analyze/Kit)\\.sleep\\(.*");
    private static final Pattern PRINTS =
            Pattern.compile("java/(io/Print(Stream|Writer)|lang/IO)\\.(print\\w*|format)\\(.*");
    private static final Pattern SEEDS = Pattern.compile("java/util/Random\\.(<init>|setSeed)\\(J\\)V");

    private static final Pattern TEXTS = Pattern.compile("\\[C|Ljava/lang/(String\\w*|CharSequence);");

    /**
     * These give a value that is made of their arguments, keep none of them, and fail for no time that a clock gives.
     */
    private static final Pattern CONVERTS = Pattern.compile(
            "java/(lang/((Integer|Long|Float|Double|String)\\.(valueOf|toString|format\\w*)"
            + "|Math\\.(round|floor|ceil|abs|min|max)|StringBuilder\\.toString)"
            + "|time/(Duration\\.(between|to\\w+|getSeconds)|\\w+\\.(format|toString|toEpochMilli)"
            + "|format/DateTimeFormatter\\.format)|text/\\w+Format\\.format(?!.*StringBuffer)"
            + "|util/((Date|Calendar)\\.(getTime\\w*|toString)|concurrent/TimeUnit\\.(to\\w+|convert)))\\(.*");

    private final Program program;
    private final Map<Method, Flow> flows = new HashMap<>();

    /** The calls of the clock, and the draws, whose values decide nothing. */
    final Set<Instruction> idle = new HashSet<>();
    /** The calls that seed a generator with the time. */
    final Set<Instruction> seedings = new HashSet<>();
    /** The shuffles of a local whose only further use is to give its first item. */
    final Set<Instruction> picks = new HashSet<>();
    /** The calls that turn objects into text that may decide something. */
    final Set<Instruction> spellings = new HashSet<>();

    Uses(Program program) {
        this.program = program;
        for (Method method : program.methods()) {
            for (Instruction it : method.code) {
                Library.Rule rule = program.ruleFor(method, it);
                if (rule != null && spells(it) && !isOnlyPrinted(flowOf(method), it)) spellings.add(it);
                if (rule == null || rule.kind != Library.Kind.CLOCK && rule.kind != Library.Kind.DRAW) continue;
                if (it.member.name.equals("shuffle") && isPick(flowOf(method), it)) picks.add(it);
                Search search = new Search(flowOf(method), it, rule.kind == Library.Kind.CLOCK);
                if (!search.isIdle()) continue;
                idle.add(it);
                if (search.seeding != null) seedings.add(search.seeding);
            }
        }
    }

    /** Whether the text that a call gives, or adds to a builder, is only printed. */
    private boolean isOnlyPrinted(Flow flow, Instruction call) {
        Search search = new Search(flow, call, true);
        boolean isAppended = !call.member.result().equals(Emitter.STRING);
        return search.isIdle() && search.seeding == null && (!isAppended || search.isContainerIdle(flow, call));
    }

    /** Whether a call to the library may turn any object into text. */
    private static boolean spells(Instruction call) {
        if (!call.member.result().matches("Ljava/lang/String(Builder|Buffer)?;")) return false;
        List<String> types = call.operandTypes();
        return types.stream().anyMatch(type -> Member.kindOf(type) == 'A' && !TEXTS.matcher(type).matches());
    }

    private Flow flowOf(Method method) {
        if (!flows.containsKey(method)) flows.put(method, new Flow(method));
        return flows.get(method);
    }

    private static boolean isPick(Flow flow, Instruction shuffle) {
        Instruction list = flow.stackBefore(shuffle) == null ? null : makerOf(flow, shuffle, flow.floorOf(shuffle));
        if (list == null || list.opcode != Op.ALOAD || shuffle.index + 3 >= flow.code.size()) return false;
        Instruction again = flow.code.get(shuffle.index + 1), index = flow.code.get(shuffle.index + 2);
        Instruction take = flow.code.get(shuffle.index + (index.opcode == Op.ICONST_0 ? 3 : 2));
        String first = index.opcode == Op.ICONST_0 ? "(get|remove)\\(I\\).*" : "(get|remove)First\\(\\).*";
        if (again.opcode != Op.ALOAD || again.operand != list.operand || !take.hasReceiver()) return false;
        for (Instruction local : flow.liveLocals(take)) if (local.operand == list.operand) return false;
        return take.member.signature().matches(first);
    }

    private final class Search {
        private final Flow home;
        private final Instruction source;
        private final boolean isTime;
        private final Set<Object> seen = new HashSet<>();
        private Instruction seeding;
        /** Whether the time has been cut down to few values, or been kept for later. It is then no fair seed. */
        private boolean isWorn;

        Search(Flow home, Instruction source, boolean isTime) {
            this.home = home;
            this.source = source;
            this.isTime = isTime;
        }

        boolean isIdle() {
            if (home.stackBefore(source) == null) return false;
            boolean isIdle;
            if (source.member.name.equals("<init>")) {
                Instruction made = makerOf(home, source, home.floorOf(source));
                isIdle = made != null && made.opcode == Op.NEW && isResultIdle(home, made);
            } else {
                isIdle = !source.member.result().equals("V") && isResultIdle(home, source);
            }
            return isIdle && (seeding == null || !isWorn);
        }

        private boolean isResultIdle(Flow flow, Instruction it) {
            return flow.stackBefore(it) == null || isIdleAfter(flow, it, flow.floorOf(it));
        }

        /** For the value that lies at `height` on the stack after the instruction. */
        private boolean isIdleAfter(Flow flow, Instruction it, int height) {
            for (Instruction next : flow.successors(it)) {
                if (seen.add(Arrays.asList(next, height)) && !isIdleAt(flow, next, height)) return false;
            }
            return true;
        }

        private boolean isIdleAt(Flow flow, Instruction it, int height) {
            int floor = flow.floorOf(it), operand = height - floor;
            if (operand < 0) return isIdleAfter(flow, it, height);
            int[] copies = it.copies(flow.stackBefore(it));
            if (copies != null) {
                for (int place = 0; place < copies.length; place++) {
                    if (copies[place] == operand && !isIdleAfter(flow, it, floor + place)) return false;
                }
                return true;
            }
            if (it.isIn(Op.POP, Op.POP2)) return true;
            if (it.isIn(Op.ISTORE, Op.ASTORE)) return isLocalIdle(flow, it, it.operand);
            if (it.isIn(Op.IADD, Op.I2S)) {
                boolean divides = it.isIn(Op.IDIV, Op.LDIV) || it.isIn(Op.IREM, Op.LREM);
                isWorn |= it.isIn(Op.IREM, Op.INEG - 1) || it.isIn(Op.IAND, Op.LAND) || it.opcode > Op.D2F;
                return !(divides && operand == 1) && isResultIdle(flow, it);
            }
            if (it.opcode == Op.PUTSTATIC || it.opcode == Op.PUTFIELD && operand == 1) return isFieldIdle(it.member);
            if (it.opcode == Op.AASTORE) return operand == 0 || operand == 2 && isContainerIdle(flow, it);
            return it.isCall() && isArgumentIdle(flow, it, operand);
        }

        private boolean isArgumentIdle(Flow flow, Instruction call, int operand) {
            String target = call.member.toString();
            if (SLEEPS.matcher(target).matches()) return true;
            if (PRINTS.matcher(target).matches()) return isTime && !mayPrintToMemory();
            if (CONVERTS.matcher(target).matches()) return isResultIdle(flow, call);
            if (target.startsWith("java/lang/StringBuilder.append(")) {
                return (operand == 0 || isContainerIdle(flow, call)) && isResultIdle(flow, call);
            }
            if (call.member.name.equals("<init>") && operand == 0) return true;
            if (SEEDS.matcher(target).matches()) {
                boolean isOnlySeed = isTime && seeding == null && flow == home && followsAtOnce(call);
                seeding = call;
                return isOnlySeed;
            }
            return call.opcode != Op.INVOKEDYNAMIC && program.foreign(call.member) == null
                    && isParameterIdle(call, operand);
        }

        /** Whether each run of the call has a reading of its own. */
        private boolean followsAtOnce(Instruction call) {
            for (int index = source.index; index < call.index; index++) {
                if (home.code.get(index).opcode == Op.LABEL) return false;
            }
            return source.index < call.index;
        }

        /** Only for a method that cannot be a lambda's. */
        private boolean isParameterIdle(Instruction call, int operand) {
            isWorn = true;
            int local = 0;
            for (char kind : Member.kindsOf(call.operandTypes().subList(0, operand)).toCharArray()) {
                local += Member.slotsOf(kind);
            }
            for (Method target : program.targets(call)) {
                if (target.code.isEmpty() || !isLocalIdleAt(flowOf(target), target.code.get(0), local)) return false;
            }
            return true;
        }

        private boolean isLocalIdle(Flow flow, Instruction after, int local) {
            List<Instruction> onward = flow.successors(after);
            onward.addAll(flow.catchers(after));
            for (Instruction next : onward) if (!isLocalIdleAt(flow, next, local)) return false;
            return true;
        }

        private boolean isLocalIdleAt(Flow flow, Instruction first, int local) {
            List<Instruction> pending = new ArrayList<>(Arrays.asList(first));
            while (!pending.isEmpty()) {
                Instruction it = pending.remove(pending.size() - 1);
                if (!seen.add(Arrays.asList(it, "local", local))) continue;
                if (it.isIn(Op.ILOAD, Op.ALOAD) && it.operand == local && !isResultIdle(flow, it)) return false;
                pending.addAll(flow.catchers(it));
                if (!(it.isIn(Op.ISTORE, Op.ASTORE) && it.operand == local)) pending.addAll(flow.successors(it));
            }
            return true;
        }

        private boolean isFieldIdle(Member field) {
            isWorn = true;
            ClassFile declarer = program.declarer(field);
            if (declarer == null || declarer.parents.contains("java/lang/Record")) return false;
            for (Method method : program.methods()) {
                for (Instruction it : method.code) {
                    boolean reads = (it.opcode == Op.GETSTATIC || it.opcode == Op.GETFIELD)
                            && it.member.name.equals(field.name);
                    if (reads && program.declarer(it.member) == declarer && !isResultIdle(flowOf(method), it)) {
                        return false;
                    }
                }
            }
            return true;
        }

        /**
         * The value goes into the instruction's first operand, which must be a new array or builder that is idle too.
         */
        private boolean isContainerIdle(Flow flow, Instruction it) {
            Instruction made = makerOf(flow, it, flow.floorOf(it));
            while (made != null && made.isCall()
                    && made.member.toString().startsWith("java/lang/StringBuilder.append(")) {
                made = makerOf(flow, made, flow.floorOf(made));
            }
            return made != null && (made.opcode == Op.NEW || made.opcode == Op.ANEWARRAY) && isResultIdle(flow, made);
        }
    }

    /** What put the value at `height` on the stack before an instruction. Null unless there is plainly one. */
    private static Instruction makerOf(Flow flow, Instruction user, int height) {
        int earliestJump = user.index;
        for (int index = user.index - 1; index >= 0; index--) {
            Instruction it = flow.code.get(index);
            if (flow.stackBefore(it) == null) return null;
            if (it.opcode == Op.LABEL) earliestJump = Math.min(earliestJump, firstJumpTo(flow, it));
            if (flow.floorOf(it) > height) continue;
            if (it.opcode != Op.DUP) return index <= earliestJump && flow.floorOf(it) == height ? it : null;
            if (flow.floorOf(it) < height) height--;
        }
        return null;
    }

    private static int firstJumpTo(Flow flow, Instruction label) {
        for (Instruction it : flow.code) if (it.targets.contains(label)) return it.index;
        return label.index;
    }

    /** Whether the program could read back what it prints. */
    private boolean mayPrintToMemory() {
        for (Method method : program.methods()) {
            for (Instruction it : method.code) {
                if (it.isCall() && it.member.owner.matches("java/io/(StringWriter|ByteArrayOutputStream)")) return true;
            }
            if (method.owner.parents.get(0).startsWith("java/io/")) return true;
        }
        return false;
    }
}
