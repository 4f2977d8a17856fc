// Each click is handed on through every kind of thread before the bot answers. It starts, and takes the first free cell.
import java.awt.GridLayout;
import java.util.TimerTask;
import java.util.concurrent.*;
import javax.swing.*;

public class Relay extends JFrame {
    private final Engine game = new Engine();
    private final JButton[] cells = new JButton[9];
    private final BlockingQueue<Integer> answers = new LinkedBlockingQueue<>();
    private final ExecutorService pool = Executors.newSingleThreadExecutor();
    private volatile int clicked = -1;
    private boolean isAsked = true;

    Relay() {
        setLayout(new GridLayout(3, 3));
        for (int index = 0; index < 9; index++) {
            int cell = index;
            add(cells[cell] = new JButton()).addMouseListener(new java.awt.event.MouseAdapter() {
                @Override
                public void mousePressed(java.awt.event.MouseEvent event) {
                    clicked = cell;
                }
            });
        }
        setSize(300, 300);
        setVisible(true);
    }

    private void put(int cell, char mark) {
        game.board[cell] = mark;
        cells[cell].setText("" + mark);
    }

    private synchronized void ask() {
        isAsked = true;
        notifyAll();
    }

    private synchronized void think() throws InterruptedException {
        while (!isAsked) wait();
        isAsked = false;
        Thread.sleep(300);
        new SwingWorker<Integer, Void>() {
            @Override
            protected Integer doInBackground() throws Exception {
                return pool.submit(game::firstFree).get();
            }

            @Override
            protected void done() {
                try {
                    answers.add(get());
                } catch (InterruptedException | ExecutionException failure) {
                    throw new IllegalStateException(failure);
                }
            }
        }.execute();
    }

    public static void main(String[] arguments) throws Exception {
        Relay relay = new Relay();
        new Thread() {
            @Override
            public void run() {
                try {
                    while (true) relay.think();
                } catch (InterruptedException stopped) {
                    interrupt();
                }
            }
        }.start();
        while (!relay.game.over()) {
            int answer = relay.answers.take();
            SwingUtilities.invokeAndWait(() -> relay.put(answer, 'O'));
            if (relay.game.over()) break;
            while (relay.clicked < 0 || relay.game.board[relay.clicked] != '.') {}
            relay.put(relay.clicked, 'X');
            new java.util.Timer().schedule(new TimerTask() {
                @Override
                public void run() {
                    relay.ask();
                }
            }, 200);
        }
    }
}
