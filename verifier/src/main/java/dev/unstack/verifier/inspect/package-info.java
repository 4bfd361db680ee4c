/**
 * Shows a class as the VM holds it once it is linked. {@link dev.unstack.verifier.inspect.Inspection} asks the
 * runtime's own constant pool and method tables, and runs none of the class's code.
 */
@NullMarked
package dev.unstack.verifier.inspect;

import org.jspecify.annotations.NullMarked;
