/** The spellings that IR text, listings of register code and graphs have in common. */
@NullMarked
package dev.unstack.translator.syntax;

import org.jspecify.annotations.NullMarked;
