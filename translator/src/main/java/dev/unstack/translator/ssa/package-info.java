/**
 * Into SSA form and out of it. A front end may use {@link dev.unstack.translator.ir.MutableVariable}s, and {@link
 * dev.unstack.translator.ssa.SsaConstruction} replaces them with block parameters: read that first. {@link
 * dev.unstack.translator.ssa.SsaExercise} has a student do the same, on real methods, and checks the result.
 */
@NullMarked
package dev.unstack.translator.ssa;

import org.jspecify.annotations.NullMarked;
