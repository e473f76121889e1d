package io.memoryledger.server.claudecode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.util.PatternMatchUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Refuses a project in which the hooks would not run, or in which their key would be committed. */
final class InstallChecks {
    private InstallChecks() {}

    /** @param files the settings that apply, with the one that overrides the others first */
    static void requireHooksRun(List<Path> files, String hookUrl) throws IOException {
        Path switchedBy = null;
        Path narrowedBy = null;
        boolean allowed = false;
        for (Path file : files) {
            JsonNode settings =
                    Files.exists(file) ? new ProjectFile(file.toRealPath(), false).json() : MissingNode.getInstance();
            if (switchedBy == null && settings.has("disableAllHooks")) {
                switchedBy = file;
                if (settings.get("disableAllHooks").asBoolean(false)) {
                    throw new IOException(file + " sets disableAllHooks, so the hooks would never run");
                }
            }
            if (settings.has("allowedHttpHookUrls")) {
                narrowedBy = file;
                allowed |= settings.get("allowedHttpHookUrls")
                        .valueStream()
                        .anyMatch(pattern -> PatternMatchUtils.simpleMatch(pattern.asString(""), hookUrl));
            }
        }
        if (narrowedBy != null && !allowed) {
            throw new IOException(narrowedBy + " sets allowedHttpHookUrls; add " + hookUrl + " to it");
        }
    }

    /** Git goes on tracking a file that it tracks already, whatever is ignored. */
    static void requireUntracked(Path project, Path file) throws IOException, InterruptedException {
        boolean inRepository = Stream.iterate(project, Objects::nonNull, Path::getParent)
                .anyMatch(folder -> Files.exists(folder.resolve(".git")));
        if (!inRepository) {
            return;
        }
        // A repository's own configuration can name a program for fsmonitor.
        Process git = new ProcessBuilder(
                        "git",
                        "-c",
                        "core.fsmonitor=false",
                        "ls-files",
                        "--",
                        project.relativize(file).toString())
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String listed = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
        if (git.waitFor() != 0) {
            throw new IOException("git could not say whether it tracks " + file + ": " + listed);
        }
        if (!listed.isEmpty()) {
            throw new IOException(
                    "git tracks " + file + ", which would hold a key. Take it out with 'git rm --cached' first");
        }
    }
}
