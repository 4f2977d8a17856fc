// A first window has the level, and a dialog asks who starts. The bot answers by a timer.
import java.awt.*;
import javax.swing.*;

public class Buttons extends JFrame {
    private final Engine game = new Engine();
    private final JButton[] cells = new JButton[9];
    private final Timer answer;

    Buttons(JFrame menu, boolean isHard) {
        menu.dispose();
        answer = new Timer(400, event -> put(isHard ? game.rules() : game.firstFree(), 'O'));
        answer.setRepeats(false);
        setLayout(new GridLayout(3, 3));
        for (int index = 0; index < 9; index++) {
            int cell = index;
            add(cells[cell] = new JButton());
            cells[cell].addActionListener(event -> {
                put(cell, 'X');
                answer.start();
            });
        }
        setSize(300, 300);
        setVisible(true);
        if (JOptionPane.showConfirmDialog(this, "Do you start?", "", JOptionPane.YES_NO_OPTION) != 0) answer.start();
    }

    private void put(int cell, char mark) {
        game.board[cell] = mark;
        cells[cell].setText("" + mark);
        cells[cell].setEnabled(false);
        if (game.over()) System.exit(0);
    }

    // This runs once for any number of games.
    static {
        SwingUtilities.invokeLater(() -> {
            JFrame menu = new JFrame("Menu");
            JComboBox<String> level = new JComboBox<>(new String[] {"Easy", "Hard"});
            JButton start = new JButton("Start");
            start.addActionListener(event -> new Buttons(menu, level.getSelectedIndex() == 1));
            menu.add(level, BorderLayout.NORTH);
            menu.add(start, BorderLayout.SOUTH);
            menu.pack();
            menu.setVisible(true);
        });
    }

    public static void main(String[] arguments) {}
}
