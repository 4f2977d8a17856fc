// It draws its marks through getGraphics. The bot starts, and plays by the rules but for its second move: for that it
// draws the top or bottom row and the left or middle column until the cell is free.
import java.awt.*;
import java.awt.event.*;
import java.util.Random;
import javax.swing.*;

public class Direct extends JFrame {
    private final Engine game = new Engine();
    private final JPanel panel = new JPanel();
    private final Random dice = new Random();
    private int moves, side;

    Direct() {
        panel.setPreferredSize(new Dimension(240, 240));
        panel.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseReleased(MouseEvent event) {
                int cell = event.getY() / side * 3 + event.getX() / side;
                if (game.over() || game.board[cell] != '.') return;
                put(cell, 'X');
                if (!game.over()) put(moves == 2 ? anyOfFour() : game.rules(), 'O');
            }
        });
        addWindowListener(new WindowAdapter() {
            @Override
            public void windowOpened(WindowEvent event) {
                put(game.rules(), 'O');
            }
        });
        add(panel);
        pack();
        side = panel.getWidth() / 3;
        setVisible(true);
    }

    private int anyOfFour() {
        while (panel.isVisible()) {
            int cell = dice.nextInt(2) * 6 + (int) (Math.random() * 2);
            if (game.board[cell] == '.') return cell;
        }
        return -1;
    }

    private void put(int cell, char mark) {
        game.board[cell] = mark;
        moves++;
        Graphics pen = panel.getGraphics().create(cell % 3 * 80, cell / 3 * 80, 80, 80);
        if (mark == 'O') pen.drawOval(10, 10, 60, 60);
        else pen.fillPolygon(new int[] {10, 70, 40}, new int[] {70, 70, 10}, 3);
    }

    public static void main(String[] arguments) {
        EventQueue.invokeLater(Direct::new);
    }
}
