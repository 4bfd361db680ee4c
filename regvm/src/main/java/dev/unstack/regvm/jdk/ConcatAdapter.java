package dev.unstack.regvm.jdk;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.link.JdkNamespace;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes as bytecode the calls of {@code StringConcatHelper} that {@code StringConcatFactory} makes through method
 * handles: measure each part, allocate the bytes, and fill them from the end.
 */
final class ConcatAdapter {
    private static final Type HELPER = Type.getObjectType("java/lang/StringConcatHelper");
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type STRING = Type.getType(String.class);
    private static final Type BYTES = Type.getType(byte[].class);
    private static final Type LONG = Type.LONG_TYPE;
    private static final Method NEW_STRING = new Method("newString", STRING, new Type[] {BYTES, LONG});

    /** In the helper's {@code long}, above the length: the text needs two bytes for a character. */
    private static final long UTF16 = 1L << Integer.SIZE;

    /** Whether the helper takes null for an empty prefix. */
    private static final boolean OMITS_PREFIX = Runtime.version().feature() < 21;

    /** Text that is sure to fit a constant of a class file. */
    private static final int MAX_TEXT = 65_535 / 3;

    private final GeneratorAdapter code;
    private final Type[] parts;

    /** The text before each part, and last the text after them all. */
    private final List<String> texts;

    private ConcatAdapter(GeneratorAdapter code, List<String> texts) {
        this.code = code;
        this.parts = code.getArgumentTypes();
        this.texts = texts;
    }

    static boolean fits(DynamicRef site) {
        return site.bootstrap().owner().equals("java/lang/invoke/StringConcatFactory")
                && site.arguments().stream().allMatch(Constant.OfString.class::isInstance);
    }

    /** The method for a call site that has been linked without error, or null if it has to stay on the host. */
    static @Nullable GuestMethod of(JdkNamespace classes, DynamicRef site) {
        Type[] parts = Arrays.stream(Type.getArgumentTypes(site.descriptor()))
                .map(part -> Descriptors.isReference(part) ? OBJECT : part)
                .toArray(Type[]::new);
        List<String> texts = textsOf(site, parts.length);
        JdkClass helper = classes.defined(HELPER.getInternalName());
        if (helper == null
                || helper.declaredMethod(NEW_STRING.getName(), NEW_STRING.getDescriptor()) == null
                || texts.stream().anyMatch(text -> text.length() > MAX_TEXT)) {
            return null;
        }
        var out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        out.visit(V17, ACC_FINAL, HELPER.getInternalName() + "$$Concat", null, Descriptors.OBJECT, null);
        var method = new Method("concat", STRING, parts);
        new ConcatAdapter(new GeneratorAdapter(ACC_STATIC, method, null, null, out), texts).write(helper);
        return classes.adapterIn(helper.type(), ClassFile.parse(out.toByteArray()))
                .declaredMethod(method.getName(), method.getDescriptor());
    }

    /** Reads the recipe, in which character 1 stands for a part, and 2 for the next constant. */
    private static List<String> textsOf(DynamicRef site, int partCount) {
        Iterator<String> constants = site.arguments().stream()
                .map(constant -> ((Constant.OfString) constant).value())
                .iterator();
        String recipe = constants.hasNext() ? constants.next() : "\1".repeat(partCount);
        List<String> texts = new ArrayList<>();
        var text = new StringBuilder();
        for (int i = 0; i < recipe.length(); i++) {
            switch (recipe.charAt(i)) {
                case '\1' -> {
                    texts.add(text.toString());
                    text.setLength(0);
                }
                case '\2' -> text.append(constants.next());
                default -> text.append(recipe.charAt(i));
            }
        }
        texts.add(text.toString());
        return texts;
    }

    private void write(GuestClass helper) {
        long pieces =
                parts.length + texts.stream().filter(text -> !text.isEmpty()).count();
        boolean hasOnlyObjects = Arrays.stream(parts).allMatch(OBJECT::equals);
        if (pieces == 1 && !hasOnlyObjects) {
            code.loadArg(0);
            valueOf(parts[0]);
        } else if (pieces > 0 && pieces <= 2 && hasOnlyObjects) {
            for (int i = 0; i < texts.size(); i++) {
                if (!texts.get(i).isEmpty()) {
                    code.push(texts.get(i));
                }
                if (i < parts.length) {
                    code.loadArg(i);
                }
            }
            if (pieces == 1) {
                call("newStringOf", STRING, OBJECT);
            } else {
                call("simpleConcat", STRING, OBJECT, OBJECT);
            }
        } else {
            writeGeneral(helper);
        }
        code.returnValue();
        code.endMethod();
    }

    private void writeGeneral(GuestClass helper) {
        int[] values = new int[parts.length];
        for (int i = 0; i < parts.length; i++) {
            values[i] = prepare(i);
        }
        code.push(sizeOfTexts(helper));
        for (int value : values) {
            code.loadLocal(value);
            call("mix", LONG, LONG, code.getLocalType(value));
        }
        int bytes = code.newLocal(BYTES);
        String suffix = texts.get(parts.length);
        code.dup2();
        if (suffix.isEmpty()) {
            call("newArray", BYTES, LONG);
        } else {
            code.push(suffix);
            code.swap(LONG, STRING);
            call("newArrayWithSuffix", BYTES, STRING, LONG);
        }
        code.storeLocal(bytes);
        for (int i = parts.length - 1; i >= 0; i--) {
            code.loadLocal(bytes);
            code.loadLocal(values[i]);
            code.push(OMITS_PREFIX && texts.get(i).isEmpty() ? null : texts.get(i));
            call("prepend", LONG, LONG, BYTES, code.getLocalType(values[i]), STRING);
        }
        code.loadLocal(bytes);
        code.swap(LONG, BYTES);
        code.invokeStatic(HELPER, NEW_STRING);
    }

    /** Puts a part into a new local, as one of the types that the helper can measure. */
    private int prepare(int index) {
        Type part = parts[index];
        code.loadArg(index);
        Type prepared =
                switch (part.getSort()) {
                    case Type.OBJECT -> {
                        call("stringOf", STRING, OBJECT);
                        yield STRING;
                    }
                    case Type.FLOAT, Type.DOUBLE -> {
                        valueOf(part);
                        yield STRING;
                    }
                    default -> widened(part);
                };
        int local = code.newLocal(prepared);
        code.storeLocal(local);
        return local;
    }

    /** The helper adds the length of the suffix itself. */
    private long sizeOfTexts(GuestClass helper) {
        String all = String.join("", texts);
        long coder = all.chars().anyMatch(character -> character > 0xFF) ? UTF16 : 0;
        try {
            coder |= (long) Handles.find(helper.type(), "initialCoder").invokeExact();
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
        return coder + all.length() - texts.get(parts.length).length();
    }

    private void valueOf(Type primitive) {
        code.invokeStatic(STRING, new Method("valueOf", STRING, new Type[] {widened(primitive)}));
    }

    private static Type widened(Type primitive) {
        return primitive.getSort() == Type.BYTE || primitive.getSort() == Type.SHORT ? Type.INT_TYPE : primitive;
    }

    private void call(String name, Type result, Type... parameters) {
        code.invokeStatic(HELPER, new Method(name, result, parameters));
    }
}
