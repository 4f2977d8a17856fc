package ttt_analyze.play.window;

import static java.awt.event.WindowEvent.WINDOW_CLOSED;
import static java.awt.event.WindowEvent.WINDOW_CLOSING;
import static java.awt.event.WindowEvent.WINDOW_OPENED;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog.ModalExclusionType;
import java.awt.Dialog.ModalityType;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.LayoutManager;
import java.awt.Shape;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import javax.accessibility.AccessibleContext;
import javax.swing.JLayeredPane;
import javax.swing.JMenuBar;
import javax.swing.JRootPane;
import javax.swing.RootPaneContainer;
import javax.swing.WindowConstants;
import ttt_analyze.play.Control;

/**
 * Stands in for each kind of window, and needs no display. Like them it is no {@code JComponent}, whose methods a game
 * could override by accident.
 */
@SuppressWarnings({"serial", "this-escape"})
public class Window extends Container implements RootPaneContainer {
    protected final JRootPane rootPane = new JRootPane();

    private final List<WindowEvent.Listener> listeners = new CopyOnWriteArrayList<>();
    private final Window owner;
    private boolean isModal, isOpened;
    private int closeOperation = WindowConstants.HIDE_ON_CLOSE;
    private String title;

    public Window() {
        this("");
    }

    public Window(String title) {
        this(null, title, false);
    }

    public Window(Window owner) {
        this(owner, false);
    }

    public Window(Window owner, boolean isModal) {
        this(owner, "", isModal);
    }

    public Window(Window owner, String title) {
        this(owner, title, false);
    }

    public Window(Window owner, String title, ModalityType modality) {
        this(owner, title, modality != ModalityType.MODELESS);
    }

    public Window(Window owner, String title, boolean isModal) {
        super.setVisible(false);
        super.setLayout(new BorderLayout());
        super.addImpl(rootPane, null, -1);
        super.setFont(rootPane.getContentPane().getFont());
        super.setForeground(Color.BLACK);
        super.setBackground(rootPane.getContentPane().getBackground());
        this.owner = owner;
        this.title = title;
        this.isModal = isModal;
    }

    /** Null if it is in none. */
    static Window around(Component component) {
        return component == null || component instanceof Window ? (Window) component : around(component.getParent());
    }

    @Override
    protected void addImpl(Component component, Object constraints, int index) {
        getContentPane().add(component, constraints, index);
    }

    @Override
    public void remove(Component component) {
        getContentPane().remove(component);
    }

    @Override
    public void setLayout(LayoutManager layout) {
        getContentPane().setLayout(layout);
    }

    @Override
    public void paint(Graphics graphics) {
        rootPane.paint(graphics);
    }

    @Override
    public void repaint(long delay, int x, int y, int width, int height) {
        rootPane.repaint(x, y, width, height);
    }

    @Override
    public boolean isDisplayable() {
        return isOpened;
    }

    @Override
    public void setVisible(boolean isVisible) {
        if (isVisible) show();
        else hide();
    }

    @Override
    @SuppressWarnings("deprecation")
    public void show() {
        Desk desk = Desk.get();
        super.show();
        if (getWidth() * getHeight() == 0) pack();
        desk.show(this);
        if (!isOpened) open();
        if (isModal) desk.awaitUser(() -> !isVisible());
    }

    @Override
    @SuppressWarnings("deprecation")
    public void hide() {
        Desk.get().hide(this);
        super.hide();
    }

    public void dispose() {
        hide();
        if (isOpened) post(WindowEvent.Listener::windowClosed, WINDOW_CLOSED);
        isOpened = false;
    }

    /** Games start their threads in {@code addNotify}. */
    private void open() {
        isOpened = true;
        post(WindowEvent.Listener::windowOpened, WINDOW_OPENED);
        Windows.walk("", this, (pane, it) -> {
            if (Windows.overrides(it.getClass(), "addNotify")) it.addNotify();
        });
    }

    private void post(BiConsumer<WindowEvent.Listener, WindowEvent> method, int kind) {
        Desk.get().events.add(() -> listeners.forEach(it -> method.accept(it, new WindowEvent(this, kind))));
    }

    /** As the button in its title bar does. */
    void close() {
        listeners.forEach(it -> it.windowClosing(new WindowEvent(this, WINDOW_CLOSING)));
        if (closeOperation == WindowConstants.EXIT_ON_CLOSE) Control.exit(0);
        if (closeOperation == WindowConstants.DISPOSE_ON_CLOSE) dispose();
        if (closeOperation == WindowConstants.HIDE_ON_CLOSE) hide();
    }

    public void addWindowListener(WindowEvent.Listener listener) {
        listeners.add(listener);
    }

    public void setDefaultCloseOperation(int operation) {
        closeOperation = operation;
    }

    public void pack() {
        setSize(getPreferredSize());
        Windows.layOut(this);
    }

    @Override
    public AccessibleContext getAccessibleContext() {
        return rootPane.getAccessibleContext();
    }

    @Override
    public JRootPane getRootPane() {
        return rootPane;
    }

    @Override
    public Container getContentPane() {
        return rootPane.getContentPane();
    }

    @Override
    public void setContentPane(Container pane) {
        rootPane.setContentPane(pane);
        rootPane.repaint();
    }

    @Override
    public JLayeredPane getLayeredPane() {
        return rootPane.getLayeredPane();
    }

    @Override
    public void setLayeredPane(JLayeredPane pane) {
        rootPane.setLayeredPane(pane);
    }

    @Override
    public Component getGlassPane() {
        return rootPane.getGlassPane();
    }

    @Override
    public void setGlassPane(Component pane) {
        rootPane.setGlassPane(pane);
    }

    public JMenuBar getJMenuBar() {
        return rootPane.getJMenuBar();
    }

    public void setJMenuBar(JMenuBar bar) {
        rootPane.setJMenuBar(bar);
    }

    public void setExtendedState(int state) {
        if (state == Frame.MAXIMIZED_BOTH) setSize(Utilities.WIDTH, Utilities.HEIGHT);
    }

    public Window getOwner() {
        return owner;
    }

    public boolean isModal() {
        return isModal;
    }

    public void setModal(boolean isModal) {
        this.isModal = isModal;
    }

    public void setModalityType(ModalityType modality) {
        isModal = modality != ModalityType.MODELESS;
    }

    public String getTitle() {
        return title;
    }

    public void setTitle(String title) {
        this.title = title;
    }

    public static void setDefaultLookAndFeelDecorated(boolean isDecorated) {}

    public void setAlwaysOnTop(boolean isOnTop) {}

    public void setAutoRequestFocus(boolean requests) {}

    public void setFocusableWindowState(boolean isFocusable) {}

    public void setIconImage(Image image) {}

    public void setIconImages(List<?> images) {}

    public void setLocationByPlatform(boolean isByPlatform) {}

    public void setLocationRelativeTo(Component component) {}

    public void setModalExclusionType(ModalExclusionType exclusion) {}

    public void setOpacity(float opacity) {}

    public void setResizable(boolean isResizable) {}

    public void setShape(Shape shape) {}

    public void setState(int state) {}

    public void setType(java.awt.Window.Type type) {}

    public void setUndecorated(boolean isUndecorated) {}

    public void toFront() {}
}
