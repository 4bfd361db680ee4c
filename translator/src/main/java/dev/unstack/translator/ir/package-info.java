/**
 * The intermediate representation: typed values in static single assignment form, in a graph of blocks.
 *
 * <p>A {@link dev.unstack.translator.ir.Function} is a list of {@link dev.unstack.translator.ir.Block}s. A block has
 * parameters, instructions, and edges that pass arguments to the parameters of other blocks, all at once. Parameters
 * take the place of phi functions. {@link dev.unstack.translator.ir.Opcode} says what each instruction does.
 *
 * <p>Exceptions follow one rule. Any instruction of a block that throws leaves through that block's handler edges, and
 * <em>nothing that a block defines is available on its handler edges</em>, since the block may not have got that far.
 */
@NullMarked
package dev.unstack.translator.ir;

import org.jspecify.annotations.NullMarked;
