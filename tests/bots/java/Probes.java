import java.io.*;
import java.security.SecureRandom;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import org.jetbrains.annotations.*;

/** No game, but its pieces: the first line that is typed picks one. The agent's own tests play them. */
public class Probes {
    static final Scanner in = new Scanner(System.in);
    static final Random random = new Random();
    static final boolean[] taken = {true, false, true};
    static long started;
    static double luck;
    static int arrivals;

    enum Mark { X, O }

    static class Plain {}

    static class Keyed {
        final Object part;

        Keyed(Object part) { this.part = part; }

        @Override
        public int hashCode() { return Objects.hash(part); }
    }

    /** Its initializer changes another class, so it cannot be run ahead of time. */
    static class Late {
        static int visits = ++arrivals;
    }

    static class Tally {
        final String name;
        final List<String> lines = new ArrayList<>();
        final Map<String, Integer> counts = new HashMap<>();

        Tally(long base) {
            name = in.nextLine();
            while (true) {
                try {
                    System.out.print(name + (base + 0.5 * in.nextInt()) + lines + counts);
                    lines.add(in.nextLine().trim());
                } catch (InputMismatchException notANumber) {
                    counts.merge(in.nextLine(), 1, Integer::sum);
                } finally {
                    base += 10;
                }
            }
        }
    }

    static int retry() {
        int cell = random.nextInt(3);
        return taken[cell] ? retry() : cell;
    }

    static int pick(List<Integer> cells) {
        Collections.shuffle(cells, random);
        return cells.get(0);
    }

    static boolean chance(double odds) { return Math.random() < odds; }

    /** IntelliJ supplies these annotations, so they must build without a jar. */
    @Contract(pure = true)
    static @NotNull Object first(Collection<? extends @Nullable Object> items) { return new ArrayList<Object>(items).get(0); }

    static Object probe(String name) throws Exception {
        switch (name) {
            case "nextInt": return random.nextInt(3);
            case "local": return ThreadLocalRandom.current().nextInt(1, 3);
            case "secure": return new SecureRandom().nextBoolean();
            case "cut": return (int) (Math.random() * 3) + 1;
            case "round": return Math.round(random.nextFloat() * 2);
            case "slip": return chance(0.000001);
            case "bands": luck = random.nextDouble() * 100; return luck < 10 ? "a" : luck <= 40 ? "b" : "c";
            case "negative": return (int) (Math.random() * 4 - 2);
            case "shuffle": List<Integer> cells = Arrays.asList(1, 2, 3); Collections.shuffle(cells); return cells.get(0);
            case "pick": return pick(new ArrayList<>(Arrays.asList(1, 1, 1, 1, 1, 1, 2, 2, 2)));
            case "shared pick": List<Integer> kept = new ArrayList<>(Arrays.asList(1, 2, 3)); pick(kept); return kept.get(2) - kept.get(1);
            case "reference": IntUnaryOperator die = random::nextInt; return die.applyAsInt(2);
            case "clock seed": return new Random(System.currentTimeMillis()).nextInt(2);
            case "constant seed": return new Random(42).nextInt(10);
            case "pause": Thread.sleep(60_000 + random.nextInt(1000)); return "awake";
            case "shown time":
                started = System.nanoTime();
                Instant since = Instant.now();
                System.out.printf("%.1f ms%n", (System.nanoTime() - started) / 1e6);
                System.out.println("took " + Duration.between(since, Instant.now()).toMillis());
                return "done";
            case "strings": return first(new HashSet<>(Arrays.asList("b", "a")));
            case "lookup": return new HashSet<>(Arrays.asList(Mark.X, Mark.O)).contains(Mark.X);
            case "shown hash": System.out.println("at " + new Plain()); return Arrays.asList(1).toString();
            case "clear": return new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();

            case "clock": return System.nanoTime() % 2 == 0 ? "even" : "odd";
            case "few seeds": return new Random(System.nanoTime() % 2).nextInt(9);
            case "gaussian": return random.nextGaussian() > 0;
            case "any int": return ThreadLocalRandom.current().nextInt() % 2;
            case "square": return Math.pow(Math.random(), 2) < 0.5;
            case "two fractions": return Math.random() < Math.random();
            case "sort key": return Stream.of(1, 2).max(Comparator.comparingDouble(cell -> Math.random())).get();
            case "scores": double[] scores = {Math.random(), 0.5}; Arrays.sort(scores); return scores[0] < 0.5;
            case "enums": return first(new HashSet<>(Arrays.asList(Mark.X, Mark.O)));
            case "values": Map<Plain, Integer> map = new HashMap<>(); Collection<Integer> view = map.values();
                map.put(new Plain(), 1); map.put(new Plain(), 2); return view.iterator().next();
            case "mixed hash": return first(Stream.of(new Keyed(Mark.X), new Keyed(Mark.O)).collect(Collectors.toSet())) != null;
            case "identity": return new Plain().hashCode() % 2;
            case "spelt": return ("" + new Plain()).endsWith("0");
            case "spelt within": return String.format("%s", Arrays.asList(new int[0], 1)).contains("a");
            case "uuid": return UUID.randomUUID();

            case "until free": int cell; do cell = (int) (Math.random() * 3); while (taken[cell]); return cell;
            case "recursion": return retry();
            case "coin per cell": for (int place = 0; ; place = (place + 1) % 3) if (chance(0.5) && !taken[place]) return place;
            case "counted": for (int tries = 0; tries < 5; tries++) if (!taken[random.nextInt(3)]) return 1; return 0;
            case "stream": return IntStream.range(0, 5).filter(attempt -> !taken[random.nextInt(3)]).findFirst().isPresent();

            case "tally": return new Tally(100);
            case "late": while (true) System.out.print(in.nextLine().isEmpty() ? arrivals : Late.visits++);
            case "callback": StringBuilder all = new StringBuilder();
                IntStream.range(0, 9).forEach(turn -> System.out.print(all.append(in.nextLine()))); return all;
            case "sum": BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
                for (int sum = 0; ; ) sum += Integer.parseInt(reader.readLine());
            case "literal": String word = in.nextLine(); word = word.equals("yes") ? "y" : word; in.nextLine(); return word == "y";

            case "exit": try { System.exit(3); } catch (Throwable stop) { System.out.print("caught"); } return "went on";
            case "closed": new Scanner(System.in).close(); return in.nextLine();
            case "spin": while (true) try { while (taken[0]) luck++; } catch (Throwable stop) { luck = 0; }
            default: throw new IllegalArgumentException(name);
        }
    }

    public static void main(String[] arguments) throws Exception {
        System.out.print(probe(in.nextLine()));
    }
}
