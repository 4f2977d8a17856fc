package toy;

/** Its bot starts, and takes the first free cell. */
public class Main {
    public static void main(String[] arguments) {
        char[] b = ".........".toCharArray();
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (true) {
            b[new String(b).indexOf('.')] = 'O';
            for (int row = 0; row < 9; row += 3) System.out.println(new String(b, row, 3));
            int cell = in.nextInt();
            while (b[cell] != '.') cell = in.nextInt();
            b[cell] = 'X';
        }
    }
}
