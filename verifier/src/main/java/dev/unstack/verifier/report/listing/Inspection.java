package dev.unstack.verifier.report.listing;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The tables that describe one class. Every reference is resolved now, where a run would wait for its first use. */
public final class Inspection {
    /** A table of text. */
    public record Section(String title, List<String> headings, List<List<String>> rows) {}

    private record PoolEntry(String kind, String reference, String target) {}

    private final GuestClass guest;
    private final ConstantPool symbols;

    private Inspection(GuestClass guest) {
        this.guest = guest;
        this.symbols = guest.file().pool();
    }

    /**
     * Links a class, without initialising it, and describes it.
     *
     * @throws BadInputException if it cannot be linked
     */
    public static List<Section> of(GuestClass guest) {
        try {
            guest.link();
            Inspection inspection = new Inspection(guest);
            return List.of(
                    inspection.constantPool(),
                    inspection.methods(),
                    inspection.calls(),
                    inspection.vtable(),
                    inspection.interfaceTables());
        } catch (LinkageError e) {
            throw new BadInputException("cannot link class " + guest + ": " + e, e);
        }
    }

    private Section constantPool() {
        List<List<String>> rows = new ArrayList<>();
        for (int index = 1; index < symbols.size(); index++) {
            PoolEntry entry = poolEntry(index);
            if (entry != null) {
                // The reference goes last, since its descriptor can be very long.
                rows.add(List.of("#" + index, entry.kind(), entry.target(), entry.reference()));
            }
        }
        return new Section(
                "Symbolic references in the constant pool", List.of("index", "kind", "resolves to", "reference"), rows);
    }

    /** Null for an entry that names nothing: a number, a string, or a part of another entry. */
    private @Nullable PoolEntry poolEntry(int index) {
        RuntimePool pool = guest.pool();
        return switch (symbols.tag(index)) {
            case ConstantPool.CLASS ->
                new PoolEntry(
                        "class",
                        symbols.className(index),
                        attempt(() -> describe(RuntimeClass.of(pool.resolveClass(symbols.className(index))))));
            case ConstantPool.FIELD_REF ->
                new PoolEntry(
                        "field",
                        symbols.fieldRef(index).toString(),
                        attempt(() -> describe(pool.resolveField(symbols.fieldRef(index)))));
            case ConstantPool.METHOD_REF, ConstantPool.INTERFACE_METHOD_REF ->
                new PoolEntry(
                        "method",
                        symbols.methodRef(index).toString(),
                        attempt(() -> describe(pool.resolveMethod(symbols.methodRef(index)))));
            case ConstantPool.DYNAMIC, ConstantPool.INVOKE_DYNAMIC ->
                new PoolEntry(
                        "dynamic",
                        symbols.name(index) + ":" + symbols.descriptor(index),
                        "result of " + bootstrapOf(index));
            case ConstantPool.METHOD_HANDLE, ConstantPool.METHOD_TYPE ->
                new PoolEntry(
                        "constant", BytecodeText.constant(symbols.constant(index)), "an object made at first use");
            default -> null;
        };
    }

    /** A reference that does not resolve is no fault until an instruction uses it. */
    private static String attempt(Supplier<String> resolution) {
        try {
            return resolution.get();
        } catch (LinkageError e) {
            return "fails: " + e;
        }
    }

    private static String describe(RuntimeClass type) {
        String kind = type.type().isArray() ? "array class" : type.isInterface() ? "interface" : "class";
        return (type instanceof GuestClass ? "guest " : "host ") + kind;
    }

    private static String describe(RuntimeField field) {
        return (field.isStatic() ? "static field of " : "instance field of ") + field.owner();
    }

    private static String describe(RuntimeMethod method) {
        return brief(method) + (slotOf(method) < 0 ? "" : ", vtable slot " + slotOf(method));
    }

    /** A class hands out its slots when its tables are first asked for. */
    private static int slotOf(RuntimeMethod method) {
        return method.owner().tables().vtable().contains(method) ? method.slot() : -1;
    }

    private static String brief(RuntimeMethod method) {
        return method.owner() + "." + method.name();
    }

    private String bootstrapOf(int index) {
        Constant.Handle bootstrap = symbols.dynamicRef(index).bootstrap();
        return bootstrap.owner().substring(bootstrap.owner().lastIndexOf('/') + 1) + "." + bootstrap.name();
    }

    private Section methods() {
        List<List<String>> rows = new ArrayList<>();
        for (MethodInfo method : guest.file().methods()) {
            Bytecode code = method.code();
            String name = method.name() + method.descriptor();
            rows.add(
                    code == null
                            ? List.of(name, "-", "-", method.isNative() ? "native" : "abstract")
                            : List.of(
                                    name,
                                    String.valueOf(code.maxStack()),
                                    String.valueOf(code.maxLocals()),
                                    String.valueOf(code.length())));
        }
        return new Section("Methods", List.of("method", "max stack", "max locals", "code bytes"), rows);
    }

    private Section calls() {
        List<List<String>> rows = new ArrayList<>();
        for (MethodInfo method : guest.file().methods()) {
            Bytecode code = method.code();
            for (int offset = 0; code != null && offset < code.length(); offset = code.next(offset)) {
                int opcode = code.operation(offset);
                if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
                    int index = code.poolIndex(offset);
                    rows.add(List.of(
                            method.name() + "@" + offset,
                            BytecodeText.mnemonic(opcode) + " #" + index,
                            attempt(() -> binding(opcode, index))));
                }
            }
        }
        return new Section("Calls", List.of("at", "instruction", "binding"), rows);
    }

    private String binding(int opcode, int index) {
        if (opcode == Opcodes.INVOKEDYNAMIC) {
            return "linked by " + bootstrapOf(index);
        }
        Call call = Call.resolve(guest.pool(), symbols.methodRef(index), opcode);
        RuntimeMethod method = call.method();
        if (call.isBound() || method.isPrivate() || method.isFinal()) {
            return "bound statically to " + brief(method);
        }
        String table =
                method.owner().isInterface() ? "the interface table for " : "vtable slot " + slotOf(method) + ", ";
        return "dispatched through " + table + brief(method);
    }

    private Section vtable() {
        RuntimeClass superclass = guest.superclass();
        List<RuntimeMethod> inherited =
                superclass == null ? List.of() : superclass.tables().vtable();
        List<List<String>> rows = new ArrayList<>();
        for (RuntimeMethod method : guest.tables().vtable()) {
            int slot = rows.size();
            String entry = slot >= inherited.size()
                    ? "new"
                    : method.owner() == guest
                            ? "overrides " + inherited.get(slot).owner()
                            : "inherited from " + method.owner();
            rows.add(List.of(String.valueOf(slot), method.signature(), entry));
        }
        return new Section("Vtable", List.of("slot", "method", "entry"), rows);
    }

    private Section interfaceTables() {
        List<List<String>> rows = new ArrayList<>();
        for (RuntimeClass declarer : guest.isInterface() ? List.<RuntimeClass>of() : guest.allInterfaces()) {
            declarer.methods().stream()
                    .filter(method -> !method.isStatic() && !method.isPrivate())
                    .sorted(Comparator.comparing(RuntimeMethod::signature))
                    .forEach(method -> {
                        RuntimeMethod selected = guest.tables().select(method);
                        rows.add(List.of(method.toString(), selected == null ? "none" : brief(selected)));
                    });
        }
        return new Section("Interface tables", List.of("interface method", "selects"), rows);
    }
}
