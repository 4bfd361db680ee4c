package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.util.Printer;

/** Each instruction from {@code iadd} to {@code dcmpg} gives the real JVM's result, on variables and on constants. */
class ArithmeticTest {
    private record Operands(int firstInt, int secondInt, long firstLong, long secondLong) {
        /** Floats take the bits of the integers half of the time, which reaches NaNs, infinities and subnormals. */
        Object of(Type type, boolean isFirst) {
            int small = isFirst ? firstInt : secondInt;
            long large = isFirst ? firstLong : secondLong;
            return switch (type.getSort()) {
                case Type.INT -> (Object) small;
                case Type.LONG -> (Object) large;
                case Type.FLOAT -> (Object) (large % 2 == 0 ? Float.intBitsToFloat(small) : small / 8f);
                default -> (Object) (small % 2 == 0 ? Double.longBitsToDouble(large) : large / 8.0);
            };
        }
    }

    private static final int[] OPCODES =
            IntStream.rangeClosed(IADD, DCMPG).filter(opcode -> opcode != IINC).toArray();

    @Provide
    Arbitrary<Operands> operands() {
        Arbitrary<Integer> ints = Arbitraries.integers();
        Arbitrary<Long> longs = Arbitraries.longs();
        return Combinators.combine(ints, ints, longs, longs).as(Operands::new);
    }

    @Property(tries = 4, seed = "1")
    void onVariables(@ForAll("manyOperands") List<Operands> samples) throws Exception {
        check(samples, false, false);
    }

    @Provide
    Arbitrary<List<Operands>> manyOperands() {
        return operands().list().ofSize(100);
    }

    @Property(tries = 30, seed = "2")
    void onConstants(
            @ForAll("operands") Operands sample, @ForAll boolean isFirstConstant, @ForAll boolean isSecondConstant)
            throws Exception {
        check(List.of(sample), isFirstConstant || !isSecondConstant, isSecondConstant);
    }

    private static void check(List<Operands> samples, boolean... isConstant) throws Exception {
        byte[] bytes = generate(samples.get(0), isConstant);
        Class<?> real = new ClassLoader(null) {
            final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
        }.defined;
        for (Mode mode : Mode.values()) {
            try (VirtualMachine vm = mode.newVm(VmOptions.of(name -> name.equals("Operations") ? bytes : null))) {
                Class<?> guest = vm.load("Operations").type();
                for (Method method : real.getDeclaredMethods()) {
                    Method ours = guest.getMethod(method.getName(), method.getParameterTypes());
                    for (Operands sample : samples) {
                        assertThat(call(ours, sample))
                                .as("%s in %s on %s", method.getName(), mode, sample)
                                .isEqualTo(call(method, sample));
                    }
                }
            }
        }
    }

    private static String call(Method method, Operands sample) throws IllegalAccessException {
        Type[] types = Type.getArgumentTypes(method);
        try {
            return method.invoke(
                            null,
                            IntStream.range(0, types.length)
                                    .mapToObj(i -> sample.of(types[i], i == 0))
                                    .toArray())
                    .toString();
        } catch (InvocationTargetException e) {
            return e.getCause().toString();
        }
    }

    private static byte[] generate(Operands constants, boolean[] isConstant) {
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, ACC_PUBLIC, "Operations", null, "java/lang/Object", null);
        for (int opcode : OPCODES) {
            String descriptor = descriptorOf(Printer.OPCODES[opcode]);
            MethodVisitor code =
                    writer.visitMethod(ACC_PUBLIC | ACC_STATIC, Printer.OPCODES[opcode], descriptor, null, null);
            Type[] types = Type.getArgumentTypes(descriptor);
            for (int i = 0; i < types.length; i++) {
                if (isConstant[i]) {
                    code.visitLdcInsn(constants.of(types[i], i == 0));
                } else {
                    code.visitVarInsn(types[i].getOpcode(ILOAD), i * types[0].getSize());
                }
            }
            code.visitInsn(opcode);
            code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
            code.visitMaxs(0, 0);
        }
        return writer.toByteArray();
    }

    private static String descriptorOf(String mnemonic) {
        String type = mnemonic.substring(0, 1).replace('L', 'J');
        if (mnemonic.charAt(1) == '2') {
            return "(" + type + ")" + mnemonic.substring(2).replace('L', 'J').replaceAll("[BCS]", "I");
        }
        String second = mnemonic.endsWith("NEG") ? "" : mnemonic.contains("SH") ? "I" : type;
        return "(" + type + second + ")" + (mnemonic.contains("CMP") ? "I" : type);
    }
}
