package dev.unstack.translator.code;

/** How much is done to a method on its way to register code. */
public enum Level {
    /** One register for each local and each stack slot; loads and stores become moves. */
    O0,
    /** Through SSA form, which removes moves and constant loads. Every other operation stays. */
    O1,
    /** Every standard pass as well. */
    O2;

    /** {@return the command-line flag, such as {@code -O1}} */
    public String flag() {
        return "-" + name();
    }
}
