/**
 * Gives a run a private, copy-on-write view of the files, and notes what it uses beyond them.
 *
 * <p>Start at {@link dev.unstack.verifier.run.files.View}. {@code Overlay} finds where a path of the view lies, and
 * {@code CopyOnWrite} makes that place private before it is changed. The hooks only swap the path that the JDK hands to
 * the system, so it is the system that carries out each operation and reports its errors.
 */
@NullMarked
package dev.unstack.verifier.run.files;

import org.jspecify.annotations.NullMarked;
