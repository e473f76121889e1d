package io.memoryledger.server.claudecode;

import io.memoryledger.web.hooks.ClaudeCodeHooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The four files of a project that an installation changes. */
final class ClaudeProject {
    private static final List<String> IGNORED = List.of(
            "# These hold Memory Ledger's key.", "/settings.local.json", "/memory-ledger.key", "/.ledger*.partial");
    private static final Pattern KEY = Pattern.compile("(key-\\w++\\.)[\\w-]++");

    private final Path folder;
    private final Path claude;
    private final ProjectFile ignore;
    private final ProjectFile key;
    private final ProjectFile settings;
    private final ProjectFile mcp;
    private final Optional<String> installedKey;

    ClaudeProject(Path named) throws IOException {
        if (!Files.isDirectory(named)) {
            throw new IOException(named + " is not a folder");
        }
        folder = named.toRealPath();
        claude = folder.resolve(".claude");
        if (Files.exists(claude, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(claude, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(claude + " must be a folder, and no symbolic link");
        }
        ignore = new ProjectFile(claude.resolve(".gitignore"), false);
        key = new ProjectFile(claude.resolve(HookSettings.KEY_FILE), true);
        settings = new ProjectFile(claude.resolve("settings.local.json"), true);
        mcp = new ProjectFile(folder.resolve(".mcp.json"), false);
        installedKey = Optional.of(key.text().strip()).filter(KEY.asMatchPredicate());
    }

    Optional<String> installedKey() {
        return installedKey;
    }

    void requireSafeToInstall(String url) throws IOException, InterruptedException {
        InstallChecks.requireUntracked(folder, settings.path());
        InstallChecks.requireUntracked(folder, key.path());
        InstallChecks.requireHooksRun(
                List.of(
                        settings.path(),
                        claude.resolve("settings.json"),
                        Path.of(System.getProperty("user.home"), ".claude", "settings.json")),
                url + ClaudeCodeHooks.PATH);
    }

    void install(String url, String secret) throws IOException {
        HookSettings entries = new HookSettings(settings, mcp);
        entries.add(url, secret, key.path());
        plan(entries, secret + "\n", IGNORED);
    }

    void uninstall() throws IOException {
        plan(new HookSettings(settings, mcp), "", List.of());
    }

    /** The changes as a diff, with no key's secret in it. */
    List<String> changes() {
        return changed().stream()
                .flatMap(file -> file.diff().stream())
                .map(line -> KEY.matcher(line).replaceAll("$1(secret)"))
                .toList();
    }

    void write() throws IOException {
        for (ProjectFile file : changed()) {
            file.write();
        }
        String[] left = claude.toFile().list();
        if (left != null && left.length == 0) {
            Files.delete(claude);
        }
    }

    private void plan(HookSettings entries, String secret, List<String> ignored) throws IOException {
        settings.set(entries.settings());
        mcp.set(entries.mcp());
        key.set(secret);
        List<String> lines = new ArrayList<>(ignore.text().lines().toList());
        int ours = Collections.indexOfSubList(lines, IGNORED);
        if (ours >= 0) {
            lines.subList(ours, ours + IGNORED.size()).clear();
        }
        lines.addAll(ignored);
        if (ours >= 0 || !ignored.isEmpty()) {
            ignore.set(lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
        }
    }

    /** In an order in which a key is never on disk without being ignored. */
    private List<ProjectFile> changed() {
        Stream<ProjectFile> files =
                key.text().isEmpty() ? Stream.of(settings, mcp, key, ignore) : Stream.of(ignore, key, settings, mcp);
        return files.filter(ProjectFile::changed).toList();
    }
}
