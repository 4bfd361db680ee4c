package dev.unstack.translator.known;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MemberInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Symbol;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What the names in a program's code will resolve to, worked out from class files alone. It remembers its answers, so
 * one instance should serve all the functions of a program. Threads may share it.
 */
public final class Linkage {
    private final ClassHierarchy hierarchy;
    private final KnownClasses classes;
    private final Map<ClassFile, Map<Symbol, Resolved>> resolvedByUser = new ConcurrentHashMap<>();

    /**
     * A field or method that a reference is certain to resolve to.
     *
     * @param named the class that the reference names
     * @param declarer the class that declares the member
     */
    public record Resolved(MemberInfo member, KnownClass named, KnownClass declarer) {}

    /** Makes the linkage of the classes of a hierarchy. */
    public Linkage(ClassHierarchy hierarchy) {
        this.hierarchy = hierarchy;
        classes = new KnownClasses(hierarchy);
    }

    public ClassHierarchy hierarchy() {
        return hierarchy;
    }

    public KnownClasses classes() {
        return classes;
    }

    /** The class that an instruction names, or null if that is an array class or might not resolve. */
    public @Nullable KnownClass classOf(Instruction instruction) {
        return accessibleClass(userOf(instruction), instruction.symbol().className());
    }

    /** Whether the class or array class that an instruction names is certain to resolve. */
    public boolean resolvesClass(Instruction instruction) {
        String name = instruction.symbol().className();
        if (name.startsWith("[")) {
            if (!name.endsWith(";")) {
                return true;
            }
            name = name.substring(name.indexOf('L') + 1, name.length() - 1);
        }
        return accessibleClass(userOf(instruction), name) != null;
    }

    /** The member that an instruction names, or null if the instruction might throw a {@link LinkageError}. */
    public @Nullable Resolved memberOf(Instruction instruction) {
        ClassFile user = userOf(instruction);
        Map<Symbol, Resolved> known = resolvedByUser.get(user);
        if (known == null) {
            known = new ConcurrentHashMap<>();
            resolvedByUser.putIfAbsent(user, known);
        }
        Resolved resolved = known.get(instruction.symbol());
        if (resolved == null) {
            resolved = resolve(user, instruction.symbol());
            if (resolved == null) {
                return null;
            }
            known.put(instruction.symbol(), resolved);
        }
        return suits(instruction, resolved.member) ? resolved : null;
    }

    public static ClassFile userOf(Instruction instruction) {
        return instruction.origin().method().owner();
    }

    private @Nullable KnownClass accessibleClass(ClassFile user, String name) {
        KnownClass from = classes.of(user);
        KnownClass named = from == null ? null : classes.namedIn(user, name);
        return from != null && named != null && from.canAccess(named) && hierarchy.letsResolve(user, named.file())
                ? named
                : null;
    }

    private @Nullable Resolved resolve(ClassFile user, Symbol symbol) {
        boolean isField = symbol instanceof Symbol.OfField;
        KnownClass named = accessibleClass(
                user, isField ? symbol.field().owner() : symbol.method().owner());
        KnownClass from = classes.of(user);
        if (named == null || from == null) {
            return null;
        }
        MemberInfo member = isField
                ? named.findField(symbol.field().name(), symbol.field().descriptor())
                : findMethod(named, symbol.method());
        if (member == null) {
            return null;
        }
        Resolved resolved = new Resolved(member, named, named.declarerOf(member));
        return isAccessible(from, resolved) ? resolved : null;
    }

    private static @Nullable MethodInfo findMethod(KnownClass named, MethodRef ref) {
        MethodInfo method = named.findMethod(ref.name(), ref.descriptor());
        if (method == null || named.isInterface() != ref.isInterface()) {
            return null;
        }
        boolean isInherited = method.owner() != named.file();
        return isInherited && (ref.isConstructor() || (ref.isInterface() && !method.isPublic())) ? null : method;
    }

    /** The access rules of JVMS 5.4.4. */
    private boolean isAccessible(KnownClass user, Resolved resolved) {
        MemberInfo member = resolved.member;
        if (member.isPublic() || user == resolved.declarer) {
            return true;
        }
        if (!user.sharesPackageWith(resolved.declarer)) {
            return member.isProtected()
                    && !user.isInterface()
                    && user.isSubtypeOf(resolved.declarer)
                    && (member.isStatic() || user.isSubtypeOf(resolved.named) || resolved.named.isSubtypeOf(user));
        }
        return !member.isPrivate() || nestHostOf(user) == nestHostOf(resolved.declarer);
    }

    private KnownClass nestHostOf(KnownClass member) {
        String claimed = member.file().nestHost();
        KnownClass host = claimed == null ? null : classes.named(claimed);
        boolean isAdmitted = host != null
                && host.sharesPackageWith(member)
                && host.file().nestMembers().contains(member.file().name());
        return host != null && isAdmitted ? host : member;
    }

    private static boolean suits(Instruction instruction, MemberInfo member) {
        return switch (instruction.opcode()) {
            case GETSTATIC, INVOKESTATIC, INITIALISE -> member.isStatic();
            case PUTSTATIC -> member.isStatic() && mayWrite(instruction.origin().method(), member);
            case PUTFIELD -> !member.isStatic() && mayWrite(instruction.origin().method(), member);
            default -> !member.isStatic();
        };
    }

    /** Since version 53, only its own class's initialisers may write a final field. */
    private static boolean mayWrite(MethodInfo writer, MemberInfo field) {
        boolean isInitialiser = field.isStatic() ? writer.isClassInitialiser() : writer.isConstructor();
        return !field.isFinal()
                || (writer.owner() == field.owner()
                        && (isInitialiser || field.owner().majorVersion() < Opcodes.V9));
    }
}
