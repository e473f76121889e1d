package io.memoryledger.server.cli;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Starts this program again in a new JVM, whether it runs from the jar or from a class path. */
public final class ChildJvm {
    private static final String MAIN = "io.memoryledger.server.Main";
    private static final String JAR_LAUNCHER = "org.springframework.boot.loader.launch.JarLauncher";

    /** What the launcher sets for a fast start, a quick warm-up and a clean standard output. */
    private static final Pattern INHERITED = Pattern.compile(
            "^-(XX:SharedArchiveFile=|Xlog:disable$|Xlog:.*:stderr$|XX:.DisplayVMOutputToStderr$"
                    + "|XX:.IgnoreUnrecognizedVMOptions$|XX:(FreqInlineSize|MaxInlineLevel|InlineSmallCode|LoopOptsCount)=)");

    private ChildJvm() {}

    /** The command line for a {@link ProcessBuilder}. */
    public static List<String> commandLine(List<String> jvmOptions, String... arguments) {
        List<String> line = new ArrayList<>();
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(INHERITED.asPredicate())
                .forEach(line::add);
        line.addAll(jvmOptions);
        // Inside the one jar, only Spring Boot's launcher can reach the classes.
        boolean nested = ClassLoader.getSystemResource(MAIN.replace('.', '/') + ".class") == null;
        line.addAll(List.of("-cp", absoluteClassPath(), nested ? JAR_LAUNCHER : MAIN));
        line.addAll(List.of(arguments));
        return List.copyOf(line);
    }

    /** The new process may have another working directory. */
    private static String absoluteClassPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
