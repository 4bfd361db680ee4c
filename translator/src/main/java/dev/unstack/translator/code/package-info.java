/**
 * Register code, and the way to it: the pipeline of passes, leaving SSA, and the check that nothing was lost on the
 * way. Start with {@link dev.unstack.translator.code.Translator} and {@link dev.unstack.translator.code.RegisterCode}.
 */
@NullMarked
package dev.unstack.translator.code;

import org.jspecify.annotations.NullMarked;
