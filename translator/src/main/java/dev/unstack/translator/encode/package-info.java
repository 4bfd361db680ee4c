/**
 * Turns the instructions of any machine into bytes, by rules that are the same for all. A machine describes each
 * instruction as {@link dev.unstack.translator.encode.Fields}, an {@link dev.unstack.translator.encode.Encoding} lays
 * them out, and a {@link dev.unstack.translator.encode.FieldReader} reads them back.
 */
@NullMarked
package dev.unstack.translator.encode;

import org.jspecify.annotations.NullMarked;
