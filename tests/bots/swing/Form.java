// A form as NetBeans writes it, with labels for cells and pictures for marks. A dialog of its own has the level, and
// a key starts the game. It plays sounds. The bot starts.
import java.awt.*;
import java.awt.event.*;
import java.awt.image.BufferedImage;
import java.io.*;
import javax.sound.sampled.*;
import javax.swing.*;
import org.netbeans.lib.awtextra.*;

public class Form extends JFrame {
    private final Engine game = new Engine();
    private final JLabel[] cells = new JLabel[9];
    private final JRadioButton easy = new JRadioButton("Easy", true), hard = new JRadioButton("Hard");
    private boolean hasStarted;

    Form() {
        JPanel board = new JPanel(new AbsoluteLayout());
        for (int index = 0; index < 9; index++) {
            int cell = index;
            board.add(cells[cell] = new JLabel(), new AbsoluteConstraints(cell % 3 * 60, cell / 3 * 60, 60, 60));
            cells[cell].addMouseListener(new MouseAdapter() {
                @Override
                public void mouseClicked(MouseEvent event) {
                    if (!hasStarted || game.over() || game.board[cell] != '.') return;
                    put(cell, 'X');
                    if (!game.over()) put(hard.isSelected() ? game.rules() : game.firstFree(), 'O');
                }
            });
        }
        GroupLayout layout = new GroupLayout(getContentPane());
        getContentPane().setLayout(layout);
        layout.setHorizontalGroup(layout.createSequentialGroup().addContainerGap().addComponent(board));
        layout.setVerticalGroup(layout.createSequentialGroup().addContainerGap().addComponent(board));
        getAccessibleContext().setAccessibleName("");
        addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                if (event.getKeyCode() != KeyEvent.VK_G || hasStarted) return;
                hasStarted = true;
                put(game.rules(), 'O');
            }
        });
        pack();
    }

    // No method of a frame has this name, so nothing calls it but the game.
    public void updateUI() {
        if (game.board.length != 9) System.loadLibrary("unused");
    }

    private void put(int cell, char mark) {
        game.board[cell] = mark;
        BufferedImage image = new BufferedImage(90, 90, BufferedImage.TYPE_INT_RGB);
        image.createGraphics().fillOval(0, 0, mark == 'X' ? 40 : 90, 90);
        cells[cell].setIcon(new ImageIcon(image.getScaledInstance(50, 50, Image.SCALE_SMOOTH)));
        try {
            Clip clip = AudioSystem.getClip();
            clip.open(AudioSystem.getAudioInputStream(new File("click.wav")));
            ((FloatControl) clip.getControl(FloatControl.Type.MASTER_GAIN)).setValue(-10);
            clip.start();
        } catch (IOException | LineUnavailableException | UnsupportedAudioFileException failure) {
            System.exit(1);
        }
    }

    public static void main(String[] arguments) throws Exception {
        UIManager.setLookAndFeel(UIManager.getSystemLookAndFeelClassName());
        Form form = new Form();
        ButtonGroup levels = new ButtonGroup();
        levels.add(form.easy);
        levels.add(form.hard);
        JOptionPane.showMessageDialog(null, new Object[] {"Level:", form.easy, form.hard});
        form.setVisible(true);
    }
}
