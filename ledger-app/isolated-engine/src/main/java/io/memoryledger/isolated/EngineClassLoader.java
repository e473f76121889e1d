package io.memoryledger.isolated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads the engine and its database libraries from the jars packed into this one, and all else from the application.
 *
 * <p>On the application's class path, Spring Boot would replace H2 with a version that loses commits, and would take
 * H2 and Flyway as a request to set up and migrate a database for the application.
 */
final class EngineClassLoader extends URLClassLoader {
    static final String INSIDE = "io.memoryledger.isolated.inside.";

    private static @Nullable EngineClassLoader shared;

    static {
        registerAsParallelCapable();
    }

    private EngineClassLoader(URL[] jars) {
        super("memory-ledger", jars, EngineClassLoader.class.getClassLoader());
    }

    static synchronized ClassLoader shared() {
        if (shared == null) {
            try {
                shared = new EngineClassLoader(unpack());
            } catch (IOException e) {
                throw new UncheckedIOException(
                        "the engine's libraries cannot be unpacked into java.io.tmpdir: " + e, e);
            }
        }
        return shared;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            String file = name.replace('.', '/') + ".class";
            if (name.startsWith(INSIDE)) {
                return defineAgain(name, file);
            }
            return findResource(file) != null ? findClass(name) : getParent().loadClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    /** Hides the application's Flyway plugins and JDBC drivers, which belong to its own versions of those. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        Enumeration<URL> own = findResources(name);
        return own.hasMoreElements() ? own : super.getResources(name);
    }

    private Class<?> defineAgain(String name, String file) throws ClassNotFoundException {
        try (InputStream in = getParent().getResourceAsStream(file)) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Before this module is packaged there are no jars, and a test has the engine on its class path. */
    private static URL[] unpack() throws IOException {
        List<URL> jars = new ArrayList<>();
        try (InputStream list = EngineClassLoader.class.getResourceAsStream("libraries.txt")) {
            if (list != null) {
                Path folder = Files.createTempDirectory("memory-ledger-");
                folder.toFile().deleteOnExit();
                for (String name :
                        new String(list.readAllBytes(), UTF_8).strip().split(",", -1)) {
                    Path jar = folder.resolve(Path.of(name).getFileName());
                    jar.toFile().deleteOnExit();
                    try (InputStream packed = EngineClassLoader.class.getResourceAsStream(name)) {
                        Files.copy(requireNonNull(packed, name), jar);
                    }
                    jars.add(jar.toUri().toURL());
                }
            }
        }
        return jars.toArray(URL[]::new);
    }
}
