package dev.unstack.translator.text;

import dev.unstack.translator.classfile.BadInputException;

/** IR text is malformed, or breaks a rule of the IR. The message starts with the source, the line and the column. */
public final class IrSyntaxException extends BadInputException {
    private static final long serialVersionUID = 1;

    /** Counted from one. */
    private final int line;
    /** Counted from one. */
    private final int column;

    IrSyntaxException(String source, int line, int column, String problem) {
        super(source + ":" + line + ":" + column + ": " + problem);
        this.line = line;
        this.column = column;
    }

    /** {@return the line, counted from one} */
    public int line() {
        return line;
    }

    /** {@return the column, counted from one, with a tab as one character} */
    public int column() {
        return column;
    }
}
