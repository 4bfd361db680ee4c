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
            move 0 00 00c 02 02c 03 03c 04 04c 05 05c 06c 07c 0a 1 3 4 4a
            iadd - 11 22 33 44 55 66 77 88 99 a0 a1
            isub -
            imul -
            ishl -
            ishr -
            iand -
            ior -
            ladd -
            lsub -
            land -
            lor -
            dadd -
            dsub -
            dmul -
            ddiv -
            i2l -
            l2i -
            iaload -
            daload -
            aaload - 3 4 5 6 7 a
            baload -
            caload -
            iastore -
            dastore - 1
            aastore - 1
            bastore -
            arraylength -
            getstatic - 0 1 2 3 4 a
            putstatic 0
            getfield - 0 00 1 10 108 11 2 20 208 21 22 3 30 308 31 33 4 40 44 5 50 6 60 7 70 8 80 9 a a0 a1
            putfield - 0 00 01 0c 1 1c 2 3 4 5 6 a
            new - 0 08 09 1 2 3
            newarray -
            anewarray -
            checkcast - 00 11 22 33 44 55
            instanceof -
            null_check - 1
            initialise - 8 9 a
            invokevirtual - 0 00 01 1 10 11 2 20 21 22 3 30 33 4 44 5 55 6 66 7 8 9 a a0 c c0 c1 c2 c3 c4 c5 ca
            invokespecial - c c0 c08 c09 c1 c2
            invokestatic - 0 1 2 3 4 a c
            invokeinterface - 11 2 3 4 5 a c
            goto -
            if_ieq - 0c 1c 2c 3c 4c 5c 6c 7c 8c 9c a
            if_ine - 1c 2c 3c 4c 5c 6c 7c a
            if_ilt - a
            if_ige - a
            if_igt -
            if_ile -
            if_leq -
            if_lne -
            if_aeq - 0c 1c 2c 3c 4c 5c 6c 7c a
            if_ane - 1c 2c 3c 4c
            if_selects - c
            if_not_selects - c d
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
