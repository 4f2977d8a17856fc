// A panel that paints its board off-centre. The bot starts, and takes the first free cell.
import java.awt.*;
import java.awt.event.*;
import javax.swing.*;

public class Painted extends JPanel {
    private final Engine game = new Engine();

    Painted() {
        setPreferredSize(new Dimension(400, 260));
        game.board[game.firstFree()] = 'O';
        enableEvents(AWTEvent.MOUSE_EVENT_MASK);
    }

    @Override
    protected void processMouseEvent(MouseEvent event) {
        int cell = event.getY() / 80 * 3 + (event.getX() - 100) / 80;
        if (event.getButton() != MouseEvent.BUTTON1 || game.over() || game.board[cell] != '.') return;
        game.board[cell] = 'X';
        if (!game.over()) game.board[game.firstFree()] = 'O';
        repaint();
    }

    @Override
    protected void paintComponent(Graphics pen) {
        super.paintComponent(pen);
        pen.translate(100, 0);
        for (int at = 80; at < 240; at += 80) {
            pen.drawLine(at, 0, at, 240);
            pen.drawLine(0, at, 240, at);
        }
        for (int cell = 0; cell < 9; cell++) {
            int x = cell % 3 * 80 + 10, y = cell / 3 * 80 + 10;
            if (game.board[cell] == 'O') pen.drawOval(x, y, 60, 60);
            if (game.board[cell] == 'X') pen.drawString("X", x + 25, y + 35);
        }
    }

    public static void main(String[] arguments) {
        JFrame frame = new JFrame();
        frame.setContentPane(new Painted());
        frame.pack();
        frame.setVisible(true);
    }
}
