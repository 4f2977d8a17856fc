package ttt_analyze.play;

import java.util.Random;

/** Each {@code Random} that the game makes. With a seed of the game's choosing it is the real thing, and no chance. */
public final class Generator extends Random {
    private static final long serialVersionUID = 1;

    boolean isSeeded;

    public Generator() {
        this(0);
        isSeeded = false;
    }

    public Generator(long seed) {
        super(seed);
        isSeeded = true;
    }

    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(seed);
        isSeeded = true;
    }

    /** The draws that can be followed do not come this way. */
    @Override
    protected int next(int bits) {
        if (isSeeded) return super.next(bits);
        Dice.current.abandon(Generators.UNFOLLOWED);
        return Dice.current.rollBits(bits);
    }
}
