package ttt_analyze.rewrite;

import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import ttt_analyze.play.Agent;

/** In a game with a window, puts the agent's classes in the place of those that need a display, a clock or a thread. */
final class Swing {
    static final boolean IS_PLAYED = Swing.class.getResource("/" + Agent.DESK.replace('.', '/') + ".class") != null;

    /** For each class that gives way, the agent's. */
    private static final Map<String, String> STAND_INS = new HashMap<>();

    static {
        standIn("window/Window", "javax/swing/JFrame", "javax/swing/JDialog", "javax/swing/JWindow", "java/awt/Frame",
                "java/awt/Dialog", "java/awt/Window");
        standIn("window/WindowEvent", "java/awt/event/WindowEvent");
        standIn("window/WindowEvent$Listener", "java/awt/event/WindowListener");
        standIn("window/WindowEvent$Adapter", "java/awt/event/WindowAdapter");
        standIn("window/Dialogs", "javax/swing/JOptionPane");
        standIn("window/Timer", "javax/swing/Timer");
        standIn("window/Worker", "javax/swing/SwingWorker");
        standIn("threads/GameThread", "java/lang/Thread");
        standIn("threads/Pool", "java/util/concurrent/Executors");
        standIn("threads/TaskTimer", "java/util/Timer");
        standIn("threads/TaskTimer$Task", "java/util/TimerTask");
    }

    private Swing() {}

    private static void standIn(String ours, String... theirs) {
        if (IS_PLAYED) for (String type : theirs) STAND_INS.put(type, Emitter.PLAY + ours);
    }

    /** Whether a game may build on this class, and use its fields, though it is not in {@code java}. */
    static boolean owns(String type) {
        return IS_PLAYED && type.matches("javax/(swing|sound/sampled)/.*");
    }

    /** Whether its methods may do something to the windows or the threads. */
    static boolean mayAct(String type) {
        return owns(type) || STAND_INS.containsKey(type);
    }

    /** Whether the method is of a class that gives way to one without it. */
    static boolean lacks(Member method) {
        if (!STAND_INS.containsKey(method.owner)) return false;
        try {
            ClassLoader loader = Swing.class.getClassLoader();
            Class<?> type = Class.forName(STAND_INS.get(method.owner).replace('/', '.'), false, loader);
            Class<?>[] parameters =
                    MethodType.fromMethodDescriptorString(redirected(method.descriptor), loader).parameterArray();
            if (!method.name.equals("<init>")) return !has(type, method.name, parameters);
            type.getDeclaredConstructor(parameters);
            return false;
        } catch (ReflectiveOperationException | TypeNotPresentException absent) {
            return true;
        }
    }

    private static boolean has(Class<?> type, String name, Class<?>[] parameters) {
        if (type == null) return false;
        for (java.lang.reflect.Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) return true;
        }
        return has(type.getSuperclass(), name, parameters);
    }

    /** A text of a constant pool, which may name classes. */
    static String redirected(String text) {
        if (!text.contains("Ljava")) return STAND_INS.getOrDefault(text, text);
        for (Map.Entry<String, String> it : STAND_INS.entrySet()) {
            text = text.replace("L" + it.getKey() + ";", "L" + it.getValue() + ";");
        }
        return text;
    }
}
