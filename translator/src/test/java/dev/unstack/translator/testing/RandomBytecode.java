package dev.unstack.translator.testing;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.Random;

/**
 * Makes a method {@code (II)I} whose blocks jump anywhere, so that most have irreducible loops. A value stays on the
 * stack across every edge, handlers overlap, and locals are swapped and rotated. A counter ends it.
 */
public final class RandomBytecode {
    private static final int LOCALS = 5;
    private static final int FUEL = LOCALS;

    private final Random random;
    private final StringBuilder source = new StringBuilder();
    private final int blocks;

    private RandomBytecode(long seed) {
        random = new Random(seed);
        blocks = 1 + random.nextInt(9);
    }

    public static MethodInfo method(long seed) {
        return BytecodeSource.method("(II)I", new RandomBytecode(seed).source());
    }

    private String source() {
        for (int i = random.nextInt(4); i > 0; i--) {
            int from = random.nextInt(blocks);
            int to = from + 1 + random.nextInt(blocks - from);
            add("try b%d b%d h%d %s", from, to, i, pick("", "java/lang/ArithmeticException", "java/lang/Error"));
        }
        add("iconst_2; istore 2; iconst_3; istore 3; iload 0; istore 4; bipush 40; istore %d; iload 1", FUEL);
        for (int block = 0; block < blocks; block++) {
            add("b%d: iinc %d -1; iload %d; iflt b%d", block, FUEL, FUEL, blocks);
            for (int i = random.nextInt(4); i > 0; i--) {
                statement();
            }
            jump();
        }
        add("b%d:", blocks);
        for (int i = random.nextInt(LOCALS); i < LOCALS; i++) {
            add("bipush 31; imul; iload %d; iadd", i);
        }
        add("ireturn");
        for (int handler = 1; handler <= 3; handler++) {
            add("h%d: pop; iload %d; goto b%d", handler, local(), target());
        }
        return source.toString();
    }

    private void statement() {
        switch (random.nextInt(7)) {
            case 0 -> add("iload %d; istore %d", local(), local());
            case 1 -> add("bipush %d; istore %d", random.nextInt(4), local());
            case 2 -> add("iload %1$d; iload %2$d; istore %1$d; istore %2$d", local(), local());
            case 3 -> add("iload %1$d; swap; istore %1$d", local());
            case 4 -> add("iload %1$d; iinc %1$d 1; iadd", local());
            default ->
                add(
                        "iload %d; iload %d; %s; istore %d",
                        local(), local(), pick("iadd", "isub", "idiv", "irem"), local());
        }
    }

    private void jump() {
        switch (random.nextInt(5)) {
            case 0 -> add("goto b%d", target());
            case 1 -> add("iload %d; tableswitch b%d b%d b%d", local(), target(), target(), target());
            default ->
                add(
                        "iload %d; iload %d; %s b%d",
                        local(), local(), pick("if_icmplt", "if_icmpeq", "if_icmpge"), target());
        }
    }

    private int local() {
        return random.nextInt(LOCALS);
    }

    private int target() {
        return random.nextInt(blocks);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void add(String format, Object... arguments) {
        source.append(format.formatted(arguments)).append('\n');
    }
}
