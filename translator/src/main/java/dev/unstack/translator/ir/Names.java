package dev.unstack.translator.ir;

import java.util.Arrays;

/**
 * What printed IR, messages and {@code toString} call the blocks and variables of a function. They are numbered in
 * layout order, so that a text does not depend on the function's history. What is not in the function gets a question
 * mark.
 */
public final class Names {
    private static final int ABSENT = -1;

    private final int[] blockNumbers;
    private final int[] variableNumbers;

    Names(Function function) {
        blockNumbers = new int[function.blockLimit()];
        variableNumbers = new int[function.variableLimit()];
        Arrays.fill(blockNumbers, ABSENT);
        Arrays.fill(variableNumbers, ABSENT);
        int blocks = 0;
        for (Block block : function.blocks()) {
            blockNumbers[block.id()] = blocks++;
        }
        int variables = 0;
        for (Variable variable : function.variables()) {
            variableNumbers[variable.id()] = variables++;
        }
    }

    /** {@return a source name as it stands after {@code %}} It is quoted unless it is a word that no digit starts. */
    public static String spell(String sourceName) {
        boolean isBare = !sourceName.isEmpty() && !Character.isDigit(sourceName.charAt(0));
        for (int i = 0; isBare && i < sourceName.length(); i++) {
            char character = sourceName.charAt(i);
            isBare = (character < 128 && Character.isLetterOrDigit(character)) || character == '_' || character == '$';
        }
        return isBare ? sourceName : Literal.ofString(sourceName).toString();
    }

    static String of(Block block) {
        return "b" + number(block.function().names().blockNumbers, block.id());
    }

    static String of(Variable variable) {
        String name = variable.name();
        boolean isPlaced = !(variable instanceof Instruction instruction) || instruction.isPlaced();
        return "%" + (name == null ? "" : spell(name) + ".")
                + (isPlaced ? number(variable.block().function().names().variableNumbers, variable.id()) : "?");
    }

    private static String number(int[] numbers, int id) {
        return id >= numbers.length || numbers[id] == ABSENT ? "?" : Integer.toString(numbers[id]);
    }
}
