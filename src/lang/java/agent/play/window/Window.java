package ttt_analyze.play.window;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog.ModalityType;
import java.awt.Image;
import java.awt.LayoutManager;
import java.awt.event.WindowListener;
import javax.swing.JRootPane;

/** Stands in for each kind of window, and needs no display. A method that it lacks is a refusal. */
public class Window extends JRootPane {
    private static final long serialVersionUID = 1;

    /** As a frame has it. */
    protected final JRootPane rootPane = this;

    private final boolean isBuilt;
    private boolean isModal;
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
        this.title = title;
        this.isModal = isModal;
        isBuilt = true;
    }

    /** Null if it is in none. */
    static Window around(Component component) {
        return component == null || component instanceof Window ? (Window) component : around(component.getParent());
    }

    @Override
    protected void addImpl(Component component, Object constraints, int index) {
        if (isBuilt && component != layeredPane && component != glassPane)
            getContentPane().add(component, constraints, index);
        else super.addImpl(component, constraints, index);
    }

    @Override
    public void remove(Component component) {
        Container parent = component.getParent();
        if (parent == this) super.remove(component);
        else getContentPane().remove(component);
    }

    @Override
    public void setLayout(LayoutManager layout) {
        if (isBuilt) getContentPane().setLayout(layout);
        else super.setLayout(layout);
    }

    @Override
    public void setVisible(boolean isVisible) {
        Desk desk = Desk.get();
        if (!isVisible) desk.takeFrame();
        super.setVisible(isVisible);
        if (!isVisible) {
            desk.windows.open.values().remove(this);
            return;
        }
        if (getWidth() * getHeight() == 0) pack();
        desk.windows.show(this);
        while (isModal && isVisible()) desk.idle();
    }

    public void dispose() {
        setVisible(false);
    }

    public void pack() {
        setSize(getPreferredSize());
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

    public void addWindowListener(WindowListener listener) {}

    public void setAlwaysOnTop(boolean isOnTop) {}

    public void setDefaultCloseOperation(int operation) {}

    public void setExtendedState(int state) {}

    public void setIconImage(Image image) {}

    public void setLocationByPlatform(boolean isByPlatform) {}

    public void setLocationRelativeTo(Component component) {}

    public void setResizable(boolean isResizable) {}

    public void setUndecorated(boolean isUndecorated) {}

    public void toFront() {}
}
