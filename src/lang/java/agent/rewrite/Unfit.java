package ttt_analyze.rewrite;

/** Why a program cannot be played under the agent. */
final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit(String reason) {
        super(reason);
    }
}
