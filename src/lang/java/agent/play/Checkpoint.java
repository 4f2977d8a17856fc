package ttt_analyze.play;

/** A game's stack and all its objects, as they were just before a call, or while its windows waited for the user. */
public final class Checkpoint {
    private static boolean areConstantsInDoubt;

    private final Game game = Game.current;
    private final int initializedClasses = game.initializedClasses(), fractions = Fraction.count();
    private final Frames.Stack stack = Frames.save();
    private final Frontend frontend = Frontend.current;
    private final Snapshot heap = Snapshot.of(game.roots(), stack.objects, frontend);

    private Checkpoint() {}

    /** Null if the game holds something that cannot be restored. */
    static Checkpoint take() {
        if (!Frontend.current.canBeRestored()) return null;
        Checkpoint checkpoint = new Checkpoint();
        return checkpoint.heap != null && checkpoint.isValid() ? checkpoint : null;
    }

    /** The game is about to change something that passes for constant, as an image does. */
    public static void distrustConstants() {
        areConstantsInDoubt = true;
    }

    /** The initialization of a class cannot be taken back. */
    boolean isValid() {
        return game == Game.current && initializedClasses == game.initializedClasses()
                && !(heap.hasConstants && areConstantsInDoubt);
    }

    /** The next call of {@code main} then builds the stack up again. */
    void restore() {
        heap.restore();
        game.restored();
        Fraction.keepFirst(fractions);
        Frames.restore(stack);
        frontend.takeOver();
    }
}
