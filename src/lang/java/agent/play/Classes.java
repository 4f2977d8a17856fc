package ttt_analyze.play;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** The rewritten classes of a game. */
public final class Classes {
    private final Map<String, byte[]> definitions = new LinkedHashMap<>();
    /** Those that may be initialized at any time without the game's noticing. */
    final List<String> selfContained = new ArrayList<>();

    public void add(String name, byte[] definition, boolean isSelfContained) {
        definitions.put(name, definition);
        if (isSelfContained) selfContained.add(name);
    }

    boolean has(String name) {
        return definitions.containsKey(name);
    }

    boolean areAll(int count) {
        return count == definitions.size();
    }

    public void write(Path file) throws IOException {
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : definitions.entrySet()) {
                out.writeUTF(entry.getKey());
                out.writeBoolean(selfContained.contains(entry.getKey()));
                out.writeInt(entry.getValue().length);
                out.write(entry.getValue());
            }
        }
    }

    public static Classes read(Path file) throws IOException {
        Classes classes = new Classes();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
        while (in.available() > 0) {
            String name = in.readUTF();
            boolean isSelfContained = in.readBoolean();
            byte[] definition = new byte[in.readInt()];
            in.readFully(definition);
            classes.add(name, definition, isSelfContained);
        }
        return classes;
    }

    /** Whether this machine takes them unverified, and lets us into its library. None of their code is run. */
    public boolean canRun() {
        try {
            ClassLoader loader = new Loader();
            // Asking for its methods links a class.
            for (String name : definitions.keySet()) Class.forName(name, false, loader).getDeclaredMethods();
            new Digest().add(new Scanner(new Keyboard())).text();
            return System.getProperty("java.vm.name").matches(".*(OpenJDK|HotSpot).*");
        } catch (ClassNotFoundException | LinkageError | Layout.Opaque unfit) {
            return false;
        }
    }

    /** Has a copy of its own of each class. */
    final class Loader extends ClassLoader {
        Loader() {
            super(Classes.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] definition = definitions.get(name);
            if (definition == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, definition, 0, definition.length);
        }
    }
}
