package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Invocation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a child process, which sees the real files, find those of the view as far as its command names them: each path
 * in it that the run has changed is replaced, and so is each that a shell is told to write to.
 */
final class ChildCommand {
    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "zsh");

    /** What may be a path within a word, such as a script, a class path or {@code --option=path}. */
    private static final Pattern PART = Pattern.compile("(>\\s*['\"]?)?([^\\s'\"`;:,=@|&<>()]+)");

    private final ActiveView view;
    private final Path folder;
    private final boolean isShell;

    private ChildCommand(ActiveView view, Path folder, boolean isShell) {
        this.view = view;
        this.folder = folder;
        this.isShell = isShell;
    }

    /** Changes the arguments of {@code ProcessImpl.start}. Its redirections go through java.io already. */
    static void redirect(Invocation call, ActiveView view) throws IOException {
        String[] words = ViewHook.argument(call, 0, String[].class).clone();
        Path folder = view.absolute(call.argument(2) instanceof String given ? given : "");
        var command = new ChildCommand(view, folder, SHELLS.contains(new File(words[0]).getName()));
        // A bare name is looked for on the PATH.
        for (int i = words[0].contains("/") ? 0 : 1; i < words.length; i++) {
            words[i] = command.redirect(words[i]);
        }
        call.setArgument(0, words);
        String physicalFolder = command.changedPath(".");
        if (physicalFolder != null) {
            call.setArgument(2, physicalFolder);
        }
        if (view.journal.hasChanges()) {
            view.journal.setApart();
        }
    }

    private String redirect(String word) throws IOException {
        String whole = word.isEmpty() ? null : changedPath(word);
        if (whole != null) {
            return whole;
        }
        var result = new StringBuilder();
        Matcher part = PART.matcher(word);
        int copied = 0;
        while (part.find()) {
            String text = part.group(2);
            boolean isWritten = isShell && part.group(1) != null && !text.matches(".*[$~*?{\\\\].*");
            String physical = isWritten ? writtenPath(text) : changedPath(text);
            if (physical != null) {
                result.append(word, copied, part.start(2)).append(physical);
                copied = part.end(2);
            }
        }
        return result.append(word, copied, word.length()).toString();
    }

    private String writtenPath(String text) throws IOException {
        return view.physical(absolute(text), Access.WRITE, true).toString();
    }

    /** Null for a path that the child finds as it is, and for a folder whose names are partly real. */
    private @Nullable String changedPath(String text) throws IOException {
        if (!view.journal.hasChanges()) {
            return null;
        }
        Entry entry = view.overlay.resolve(absolute(text), true);
        Entry parent = entry.folder();
        boolean inNewFolder = parent != null && parent.real() == null && text.contains("/");
        boolean isMerged = entry.isFolder() && entry.isPrivate() && entry.real() != null;
        boolean differs = (entry.exists() || inNewFolder) && !entry.physical().equals(entry.path());
        return differs && !isMerged ? entry.physical().toString() : null;
    }

    private Path absolute(String text) {
        return text.startsWith("/") ? view.absolute(text) : view.absolute(folder + "/" + text);
    }
}
