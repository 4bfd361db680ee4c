package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.launch.Assertions;
import dev.unstack.regvm.launch.Grant;
import dev.unstack.regvm.launch.ModuleOptions;
import dev.unstack.translator.classfile.BadInputException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * What a program's options of {@code java} mean, and who must honour each: the JVM under our engines, the VM that they
 * run in, or the compiler.
 *
 * @param words one for each option, as in {@code --add-opens=java.base/java.lang=ALL-UNNAMED}; later ones override
 */
public record JavaOptions(List<String> words) {
    private List<String> all(JavaOption kind) {
        List<String> found = new ArrayList<>();
        for (String word : words) {
            if (JavaOption.of(word) == kind) {
                found.add(word);
            }
        }
        return found;
    }

    /** The value of the last option of a kind, or null if there is none. */
    public @Nullable String valueOf(JavaOption kind) {
        List<String> found = all(kind);
        return found.isEmpty() ? null : JavaOption.valueIn(found.get(found.size() - 1));
    }

    /** The options that the JVM under our engines must be started with. It knows nothing of the program's modules. */
    public List<String> forHost() {
        boolean hasModules = valueOf(JavaOption.MODULE_PATH) != null;
        List<String> options = new ArrayList<>();
        for (String word : words) {
            JavaOption kind = JavaOption.of(word);
            if (kind == JavaOption.JVM
                    || (kind == JavaOption.ASSERTIONS && mayNameTheJdk(scopeOf(word)))
                    || (kind == JavaOption.MODULE_ACCESS && !hasModules)) {
                options.add(word);
            } else if (word.startsWith("--enable-native-access=") && word.contains(Grant.ALL_UNNAMED)) {
                options.add("--enable-native-access=" + Grant.ALL_UNNAMED);
            }
        }
        for (String module : hasModules ? modules(null).optionalPartsOfJdk() : List.<String>of()) {
            options.add("--add-modules=" + module);
        }
        return options;
    }

    private static boolean mayNameTheJdk(String scope) {
        return JavaOption.startsWithAny(scope, "java.", "javax.", "jdk.", "sun.", "com.sun.");
    }

    /** The options of {@code javac} for a program in source, but for its class path. */
    public List<String> forCompiler(@Nullable String release) {
        List<String> options = new ArrayList<>();
        for (String word : words) {
            switch (JavaOption.nameOf(word)) {
                case "--module-path", "--add-exports", "--patch-module", "--enable-preview" -> options.add(word);
                case "--add-modules" -> {
                    for (String module : split(JavaOption.valueIn(word), ",")) {
                        if (!module.equals("ALL-DEFAULT") && !module.equals("ALL-SYSTEM")) {
                            options.add("--add-modules=" + module);
                        }
                    }
                }
                default -> {}
            }
        }
        if (release != null) {
            options.add("--release=" + release);
        } else if (options.contains("--enable-preview")) {
            options.add("--source=" + Runtime.version().feature());
        }
        return options;
    }

    public Assertions assertions() {
        Assertions assertions = Assertions.all(false);
        for (String word : all(JavaOption.ASSERTIONS)) {
            assertions = assertions.with(scopeOf(word), word.startsWith("-e"));
        }
        return assertions;
    }

    private static String scopeOf(String word) {
        return word.contains(":") ? word.substring(word.indexOf(':') + 1) : "";
    }

    /** The bytes of stack that the last {@code -Xss} asks for. */
    public long stackSize() {
        long size = 0;
        for (String word : all(JavaOption.STACK_SIZE)) {
            size = parseSize(word);
        }
        return size == 0 ? VmOptions.DEFAULT_STACK_SIZE : size;
    }

    private static long parseSize(String option) {
        int unit = "kmgt".indexOf(Character.toLowerCase(option.charAt(option.length() - 1))) + 1;
        String digits = option.substring("-Xss".length(), option.length() - Integer.signum(unit));
        try {
            return Math.multiplyExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(digits)), 1L << (10 * unit));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadInputException(option + ": expected a size, such as -Xss512k or -Xss4m", e);
        }
    }

    /** The program's own modules. Without a module path, the options about modules are left to the host. */
    public ModuleOptions modules(@Nullable String mainModule) {
        String path = valueOf(JavaOption.MODULE_PATH);
        Map<String, List<Path>> patches = patches();
        if (path == null && mainModule == null) {
            return ModuleOptions.NONE;
        }
        List<String> added = new ArrayList<>();
        List<Grant> grants = new ArrayList<>();
        for (String word : path == null ? List.<String>of() : all(JavaOption.MODULE_ACCESS)) {
            String value = JavaOption.valueIn(word);
            switch (JavaOption.nameOf(word)) {
                case "--add-modules" -> added.addAll(split(value, ","));
                case "--add-reads" -> grants.add(grant(Grant.Kind.READS, word));
                case "--add-exports" -> grants.add(grant(Grant.Kind.EXPORTS, word));
                case "--add-opens" -> grants.add(grant(Grant.Kind.OPENS, word));
                default -> {
                    for (String module : split(value, ",")) {
                        if (!module.equals(Grant.ALL_UNNAMED)) {
                            grants.add(new Grant(Grant.Kind.NATIVE_ACCESS, module, "", List.of()));
                        }
                    }
                }
            }
        }
        return new ModuleOptions(paths(path == null ? "" : path), mainModule, added, patches, grants);
    }

    private Map<String, List<Path>> patches() {
        Map<String, List<Path>> patches = new LinkedHashMap<>();
        for (String word : all(JavaOption.PATCH_MODULE)) {
            String module = keyOf(word, "MODULE=PATH");
            if (ModuleOptions.isOfJdk(module)) {
                throw new BadInputException(word + ": the JDK cannot be changed, since the engines run on it");
            } else if (patches.put(module, paths(JavaOption.valueIn(JavaOption.valueIn(word)))) != null) {
                throw new BadInputException(word + ": module " + module + " is patched twice; join the paths");
            }
        }
        return patches;
    }

    private static Grant grant(Grant.Kind kind, String word) {
        boolean namesPackage = kind != Grant.Kind.READS;
        String form = namesPackage ? "MODULE/PACKAGE=TARGET" : "MODULE=TARGET";
        List<String> parts = split(keyOf(word, form), "/");
        if (parts.size() != (namesPackage ? 2 : 1)) {
            throw new BadInputException(word + ": expected " + form);
        }
        List<String> targets = split(JavaOption.valueIn(JavaOption.valueIn(word)), ",");
        return new Grant(kind, parts.get(0), namesPackage ? parts.get(1) : "", targets);
    }

    /** Of {@code --option=KEY=VALUE}. */
    private static String keyOf(String word, String form) {
        String pair = JavaOption.valueIn(word);
        int equals = pair.indexOf('=');
        if (equals <= 0 || equals == pair.length() - 1) {
            throw new BadInputException(word + ": expected " + form);
        }
        return pair.substring(0, equals);
    }

    private static List<Path> paths(String text) {
        return split(text, File.pathSeparator).stream().map(Path::of).toList();
    }

    private static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        for (var tokens = new StringTokenizer(text, separator); tokens.hasMoreTokens(); ) {
            parts.add(tokens.nextToken());
        }
        return parts;
    }
}
