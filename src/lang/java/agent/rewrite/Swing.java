package ttt_analyze.rewrite;

import ttt_analyze.play.Agent;

/** Puts the agent's own classes in the place of those of Swing that need a display or a clock. */
final class Swing {
    static final boolean IS_PLAYED = Swing.class.getResource("/" + Agent.DESK.replace('.', '/') + ".class") != null;

    /** Each stand-in, and then the classes that it stands in for. */
    private static final String[][] STAND_INS = {
            {"Window", "javax/swing/JFrame", "javax/swing/JDialog", "javax/swing/JWindow", "java/awt/Frame",
                    "java/awt/Dialog", "java/awt/Window"},
            {"Dialogs", "javax/swing/JOptionPane"},
            {"Timer", "javax/swing/Timer"},
    };

    private Swing() {}

    static boolean owns(String type) {
        return IS_PLAYED && type.startsWith("javax/swing/");
    }

    /** A text of a constant pool, which may name classes. */
    static String redirected(String text) {
        for (String[] names : IS_PLAYED ? STAND_INS : new String[0][]) {
            String standIn = Emitter.PLAY + "window/" + names[0];
            for (int place = 1; place < names.length; place++) {
                text = text.equals(names[place]) ? standIn
                                                 : text.replace("L" + names[place] + ";", "L" + standIn + ";");
            }
        }
        return text;
    }
}
