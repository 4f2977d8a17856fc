package ttt_analyze.rewrite;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ttt_analyze.play.Classes;

/** Rewrites a game's classes for the agent, once. If the game must do without, it prints why, and fails. */
public final class Prepare {
    private Prepare() {}

    /** Takes the folder of the compiled classes, and the file to write. */
    public static void main(String[] arguments) throws IOException {
        try {
            List<ClassFile> files = new ArrayList<>();
            collect(new File(arguments[0]), files);
            Path target = Paths.get(arguments[1]);
            rewrite(new Program(files)).write(target);
            if (!Classes.read(target).canRun()) throw new Unfit("this Java machine cannot run our agent");
        } catch (Unfit unfit) {
            System.out.println("unfit: " + unfit.getMessage());
            System.exit(1);
        }
    }

    private static void collect(File file, List<ClassFile> files) throws IOException {
        String name = file.getName();
        if (file.isDirectory() && !name.equals("ttt_analyze")) {
            for (File inner : file.listFiles()) collect(inner, files);
        }
        if (name.endsWith(".class") && !name.equals("module-info.class")) {
            files.add(new ClassFile(Files.readAllBytes(file.toPath())));
        }
    }

    private static Classes rewrite(Program program) throws IOException {
        checkFitness(program);
        Set<ClassFile> selfContained = Initializers.selfContained(program);
        if (Swing.IS_PLAYED) {
            Threading.instrument(program);
            Windowing.instrument(program);
        }
        Rewriter rewriter = new Rewriter(program);
        for (Method method : program.methods()) rewriter.rewrite(method);
        Resumption resumption = new Resumption(program, rewriter);
        for (Method method : program.methods()) resumption.instrument(method);

        Classes classes = new Classes();
        for (ClassFile file : program.classes.values()) {
            if (!selfContained.contains(file)) Initializers.announce(file);
            classes.add(file.name.replace('/', '.'), file.write(), selfContained.contains(file));
        }
        return classes;
    }

    private static void checkFitness(Program program) {
        for (ClassFile file : program.classes.values()) {
            for (String parent : file.parents) {
                boolean isKnown = program.classes.containsKey(parent) || Swing.owns(parent)
                        || parent.startsWith("java/") && !parent.matches(".*Random(Generator)?");
                if (!isKnown) {
                    throw new Unfit("it builds on " + parent.replace('/', '.') + " (" + file.sourceFile + ")");
                }
            }
            for (Method method : file.methods.values()) {
                boolean isFinalizer = method.member.signature().equals("finalize()V");
                if (isFinalizer || Modifier.isNative(method.access)) {
                    throw new Unfit("it has the method " + method.member.shown());
                }
            }
        }
        String input = null, unfit = null;
        boolean hasConsole = !Swing.IS_PLAYED;
        for (Method method : program.methods()) {
            for (Instruction it : method.code) {
                Member used = program.unfitUse(method, it);
                if (unfit == null && used != null) unfit = used.shown() + " (" + method.placeOf(it) + ")";
                Library.Rule rule = program.ruleFor(method, it);
                if (rule != null && program.readsAFile(rule)) input = method.placeOf(it);
                hasConsole |= it.member != null && it.member.shown().matches("System\\.(in|console)|IO\\.readln");
            }
        }
        // A terminal is no use to a game that has only windows. That is refused if it comes to such a call.
        if (!hasConsole) return;
        if (unfit != null) throw new Unfit("it uses " + unfit);
        if (program.writesFiles && input != null) {
            throw new Unfit("it reads files, and writes them too (" + input + ")");
        }
    }
}
