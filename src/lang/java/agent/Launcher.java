package ttt_analyze;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Starts a class by the rules of Java 25, on any version: its {@code main} need not be static, nor take arguments. */
public final class Launcher {
    private final Class<?> type;
    private final Method main;
    private Object instance;

    public Launcher(Class<?> type) throws NoSuchMethodException {
        this.type = type;
        Method withArguments = find(type, String[].class);
        main = withArguments != null ? withArguments : find(type);
        if (main == null) throw new NoSuchMethodException(type.getName() + " has no main that can start a program");
        main.setAccessible(true);
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        try {
            return type == null ? null : type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException absent) {
            return find(type.getSuperclass(), parameters);
        }
    }

    /** Makes the object whose {@code main} it is, if it needs one. */
    public void instantiate() throws Throwable {
        if (Modifier.isStatic(main.getModifiers())) return;
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        try {
            instance = constructor.newInstance();
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    public void callMain() throws Throwable {
        try {
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** Takes the name of the class. */
    public static void main(String[] arguments) throws Throwable {
        Launcher launcher = new Launcher(Class.forName(arguments[0]));
        launcher.instantiate();
        launcher.callMain();
    }
}
