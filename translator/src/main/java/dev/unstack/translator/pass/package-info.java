/**
 * The passes, a class each, and what a pass is given. Start with {@link dev.unstack.translator.pass.Pass}; {@link
 * dev.unstack.translator.pass.StandardPasses} gives their order.
 */
@NullMarked
package dev.unstack.translator.pass;

import org.jspecify.annotations.NullMarked;
