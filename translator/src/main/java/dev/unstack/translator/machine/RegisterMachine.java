package dev.unstack.translator.machine;

import dev.unstack.translator.code.Lowering;

/**
 * A machine whose code is register code under some constraint, and so runs on the register interpreter. To make one,
 * give it a name, override the steps of {@link Lowering} in which it differs, and state its rule.
 */
public non-sealed interface RegisterMachine extends Machine, Lowering {}
