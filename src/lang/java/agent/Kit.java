package ttt_analyze;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Compiled with a game, to make its runs short. */
public final class Kit {
    /** Takes the place of the sleeps of a game that has one thread. */
    public static void sleep(Object... span) throws InterruptedException {}

    /** Loads the classes that games commonly use, so that they can be archived. */
    public static void main(String[] arguments) throws Exception {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 a\nb\n".getBytes()));
        List<Integer> cells = new ArrayList<>(Arrays.asList(scanner.nextInt(), new Random().nextInt(9)));
        Collections.shuffle(cells);
        cells.sort((first, second) -> first - second);
        System.out.printf("%s %2d %c %.1f%n", scanner.next().toUpperCase(), cells.get(0), 'x', Math.random());
        System.out.println(scanner.nextLine().split("\\s+").length + cells.stream().filter(cell -> cell > 0).count());
        new BufferedReader(new InputStreamReader(System.in)).ready();
    }
}
