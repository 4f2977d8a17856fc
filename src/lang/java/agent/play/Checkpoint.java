package ttt_analyze.play;

/** A game's stack and all its objects, as they were just before a call. */
final class Checkpoint {
    private final Game game = Game.current;
    private final int initializedClasses = game.initializedClasses(), fractions = Fraction.count();
    private final Frames.Stack stack = Frames.save();
    private final Snapshot heap = Snapshot.of(game.roots(), stack.objects);

    private Checkpoint() {}

    /** Null if the game holds something that cannot be restored. */
    static Checkpoint take() {
        Checkpoint checkpoint = new Checkpoint();
        return checkpoint.heap == null ? null : checkpoint;
    }

    /** The initialization of a class cannot be taken back. */
    boolean isValid() {
        return game == Game.current && initializedClasses == game.initializedClasses();
    }

    /** The next call of {@code main} then builds the stack up again. */
    void restore() {
        heap.restore();
        game.restored();
        Fraction.keepFirst(fractions);
        Frames.restore(stack);
    }
}
