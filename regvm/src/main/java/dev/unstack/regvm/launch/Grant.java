package dev.unstack.regvm.launch;

import dev.unstack.regvm.unsafe.Modules;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/**
 * A right that the command line gives beyond those of the modules' declarations.
 *
 * @param packageName empty, unless a package is exported or opened
 * @param targets names of modules, or {@code ALL-UNNAMED}
 */
public record Grant(Kind kind, String module, String packageName, List<String> targets) {
    public static final String ALL_UNNAMED = "ALL-UNNAMED";

    /** The options that give one. */
    public enum Kind {
        READS("--add-reads"),
        EXPORTS("--add-exports"),
        OPENS("--add-opens"),
        NATIVE_ACCESS("--enable-native-access");

        private final String option;

        Kind(String option) {
            this.option = option;
        }

        public String option() {
            return option;
        }
    }

    /** As on {@code java}, a name that means nothing draws only a warning. */
    void giveAmong(Map<String, Module> modules, PrintStream warnings) {
        Module giver = modules.get(module);
        if (giver == null) {
            warnOfUnknown(module, kind.option, warnings);
        } else if (kind == Kind.NATIVE_ACCESS) {
            Modules.enableNativeAccess(giver);
        } else if (kind != Kind.READS && !giver.getPackages().contains(packageName)) {
            warnings.println("WARNING: package " + packageName + " not in " + module);
        } else {
            for (String name : targets) {
                Module target = modules.get(name);
                if (target == null && !name.equals(ALL_UNNAMED)) {
                    warnOfUnknown(name, kind.option, warnings);
                } else if (kind == Kind.READS) {
                    Modules.addReads(giver, target);
                } else {
                    Modules.addExports(giver, packageName, target, kind == Kind.OPENS);
                }
            }
        }
    }

    static void warnOfUnknown(String module, String option, PrintStream warnings) {
        warnings.println("WARNING: Unknown module: " + module + " specified to " + option);
    }
}
