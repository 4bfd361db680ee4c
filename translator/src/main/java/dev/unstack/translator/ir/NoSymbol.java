package dev.unstack.translator.ir;

/** Names nothing. It is reached only through {@link Symbol#NONE}, so the two classes initialise in one order. */
enum NoSymbol implements Symbol {
    NOTHING
}
