package ttt_analyze.play;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The draws of one turn: followed branch by branch, or rolled from a seed. See explore/dice.rs and draws.rs. */
final class Dice {
    /** Past either of these, the dice fall freely. */
    private static final long MAX_DRAWS = 500, MAX_OPTIONS = 1L << 32;
    /** Finding the place of a draw is slow, and it is only shown for one with more branches than this. */
    private static final double MANY_BRANCHES = 50_000;
    /** For the digests of one turn. A bot with more state than that is sampled. */
    private static final long MAX_NANOSECONDS = 2_000_000_000L;
    /** How near to 0 or 1 a leaning fraction falls. */
    private static final double EDGE = 1e-9;

    static Dice current;
    /** In all turns. */
    static long arrivals;

    private final Map<?, ?> setting;
    private final List<?> script;
    private final SplittableRandom free;
    private boolean isFollowing, overran;
    private long count;
    /** For each draw that was followed: the option taken, how many there were, its chance if uneven, and the state. */
    private final List<List<Object>> followed = new ArrayList<>();
    private double branches = 1;
    private String place = "";

    private final Set<Object> sites = new HashSet<>();
    private final Map<String, Long> visits = new HashMap<>();
    /** The state from which the game goes on, with no chance, to the next draw that is followed. */
    private String state;
    private long nanosecondsLooking;

    Dice(Map<?, ?> setting) {
        this.setting = setting;
        script = (List<?>) setting.get("script");
        isFollowing = script != null;
        free = new SplittableRandom(isFollowing ? 0 : (Long) setting.get("seed"));
    }

    boolean isFollowing() {
        return isFollowing;
    }

    boolean hasDrawn() {
        return count > 0;
    }

    /** The game has called for a draw. Only a place that has drawn before can be in a loop, and shows its state. */
    void arrive() {
        count++;
        arrivals++;
        state = null;
        if (!isFollowing || nanosecondsLooking > MAX_NANOSECONDS) return;
        boolean isAgain = !sites.add(Frames.site());
        long since = System.nanoTime();
        if (Frontend.current.isConsole()) {
            if (isAgain && Frames.areComplete()) state = Game.current.digest(Console.typedLines());
        } else if (Game.current.doubt() == null) {
            // Even the first draw is looked at, so that all ways through a loop lie in one stretch.
            Object[] taken = followed.stream().map(draw -> draw.get(0)).toArray();
            String seen = Stretch.state(count + " " + Arrays.toString(taken));
            if (isAgain) state = seen;
        }
        nanosecondsLooking += System.nanoTime() - since;
    }

    /** The option that the script takes, or -1 once the dice fall freely. */
    long follow(long options) {
        if (!isFollowing) return -1;
        count++;
        branches *= options;
        overran = followed.size() >= MAX_DRAWS || options > MAX_OPTIONS;
        if (overran || branches > MANY_BRANCHES && place.isEmpty()) place = Game.current.place();
        if (overran) {
            isFollowing = false;
            return -1;
        }
        long option = 0;
        if (state != null) visits.put(state, option = (visits.getOrDefault(state, -1L) + 1) % options);
        if (followed.size() < script.size()) option = (Long) script.get(followed.size());
        followed.add(Arrays.<Object>asList(option, options, null, state));
        state = null;
        return option % options;
    }

    /** Gives the chance of the option that was last taken. */
    void weigh(Ratio chance) {
        followed.get(followed.size() - 1).set(2, chance.terms());
    }

    /** Lets the rest of the turn's dice fall freely. */
    void abandon(String cause) {
        Game.doubt(cause);
        isFollowing = false;
    }

    /** A whole number from 0. */
    long below(long bound) {
        if (bound == 1) return 0;
        long option = follow(bound);
        if (option >= 0) return option;
        return leans() ? (bound - 1) * free.nextInt(2) : free.nextLong(bound);
    }

    double rollFraction() {
        count++;
        double value = free.nextDouble();
        return !leans() ? value : free.nextBoolean() ? value * EDGE : 1 - (1 + value) * EDGE;
    }

    int rollBits(int bits) {
        count++;
        return free.nextInt() >>> Integer.SIZE - bits;
    }

    private boolean leans() {
        return Boolean.TRUE.equals(setting.get("lean")) && free.nextBoolean();
    }

    void finish() {
        if (isFollowing && followed.size() < script.size()) abandon("the same draws led to different ones");
    }

    /** What decided how they fell. */
    Object history() {
        return count == 0 ? null : isFollowing ? followed : setting;
    }

    Object report(String unfollowed) {
        return Json.object(
                "followed", followed, "place", place, "overran", overran, "count", count, "unfollowed", unfollowed);
    }
}
