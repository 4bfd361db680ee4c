package dev.unstack.translator.code;

import dev.unstack.translator.ir.Opcode;
import java.util.Locale;

/**
 * What the first byte of an instruction means. It stands for an opcode and for the first nibbles of its fields, so that
 * {@code r1 = getfield f, r0} needs just one more byte, for the field. Rare opcodes follow an escape byte instead.
 */
final class ShortForms {
    static final int ESCAPE = 255;

    /**
     * Each opcode, then the prefixes in hexadecimal that have a form, with a dash for the empty one. They are numbered
     * from zero as listed. {@code ShortFormSelection}, among the tests, chose them by their frequency.
     */
    private static final String TABLE = """
            move - 0 00 00c 01c 02c 03c 04c 0a 4
            ldc -
            iadd - 11 22 33 44 55
            isub - 11 22
            imul -
            idiv -
            ishl -
            iand -
            ior -
            ladd 00
            fadd -
            fmul -
            dadd -
            dmul -
            i2l -
            i2f -
            f2d - 22 33
            d2f -
            lcmp -
            iaload -
            faload -
            daload -
            aaload -
            baload -
            iastore - 0e 0ec
            lastore 0e 0ec
            fastore 3
            dastore -
            aastore - 0c1 0d 0e 0e2 0e3 0e4 0ec 1cf 1d1 2 3 4 4d a b1 b35
            bastore - 0e
            castore -
            sastore 0e
            arraylength -
            getstatic - 0 08 1 18 2 3 4
            putstatic 0
            getfield - 00 008 009 10 108 109 11 20 208 209 21 22 3 30 308 31 33 4 40 408 5 50 6 60 70 80 90 a
            putfield - 0 00 01 02 03 04 05 06 1
            new - 0 001 08 1 18 2 28 3
            newarray -
            anewarray - 109 10f
            checkcast - 00 11 22 33 44
            instanceof -
            monitorenter -
            monitorexit -
            invokevirtual - 0 00 008 009 01 1 10 11 118 119 2 20 208 209 21 22 228 3 30 308 309 31 33 4 40 44 5 6
            invokevirtual 7 8 a c c0 c01 c02 c03 c08 c09 c1 c11 c18 c19 c2 c3 c4
            invokespecial 00 c c0 c00 c01 c08 c1 c2 c3 c4
            invokestatic - 0 1 129 2 3 c c55
            invokeinterface - 00 11 2 3 4 c c0 c1
            invokedynamic -
            goto -
            if_ieq - 0c 1c 2c 3c 4c 5c 6c 7c a
            if_ine - 0c 1 1c 2c 3c 4c
            if_ilt -
            if_ige -
            if_igt -
            if_ile -
            if_aeq - 0c 1c 2c 3c 4c
            if_ane - 1c 2c
            switch 0
            return - 0 1 2 c d1
            throw 0 1
            """;

    private static final Opcode[] OPCODES = new Opcode[ESCAPE];
    private static final String[] PREFIXES = new String[ESCAPE];
    private static final Node[] ROOTS = new Node[Opcode.values().length];

    /** A node of the trie of one opcode's prefixes. */
    private static final class Node {
        final Node[] children = new Node[16];
        int form = ESCAPE;
    }

    static {
        for (int i = 0; i < ROOTS.length; i++) {
            ROOTS[i] = new Node();
        }
        int form = 0;
        for (String line : TABLE.split("\n", 0)) {
            String[] words = line.split(" ", 0);
            for (int i = 1; i < words.length; i++) {
                OPCODES[form] = Opcode.valueOf(words[0].toUpperCase(Locale.ROOT));
                PREFIXES[form] = words[i].equals("-") ? "" : words[i];
                nodeFor(OPCODES[form], PREFIXES[form]).form = form;
                form++;
            }
        }
    }

    private ShortForms() {}

    private static Node nodeFor(Opcode opcode, String prefix) {
        Node node = ROOTS[opcode.ordinal()];
        for (int i = 0; i < prefix.length(); i++) {
            int nibble = Character.digit(prefix.charAt(i), 16);
            if (node.children[nibble] == null) {
                node.children[nibble] = new Node();
            }
            node = node.children[nibble];
        }
        return node;
    }

    /** The form that holds the most of an instruction's fields, which are a stretch of nibbles; else the escape. */
    static int best(Opcode opcode, Nibbles fields, int start, int end) {
        Node node = ROOTS[opcode.ordinal()];
        int best = node.form;
        for (int i = start; i < end && node.children[fields.get(i)] != null; i++) {
            node = node.children[fields.get(i)];
            best = node.form == ESCAPE ? best : node.form;
        }
        return best;
    }

    static Opcode opcode(int form) {
        return OPCODES[form];
    }

    /** The nibbles that a form stands for, in hexadecimal. */
    static String prefix(int form) {
        return form == ESCAPE ? "" : PREFIXES[form];
    }
}
