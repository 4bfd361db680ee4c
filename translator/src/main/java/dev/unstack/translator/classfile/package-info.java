/**
 * Finds and reads class files.
 *
 * <p>Read {@link dev.unstack.translator.classfile.ClassFile} first. It is a thin, lazy view of the
 * bytes: code keeps its raw encoding, so offsets and sizes are those that {@code javap} prints.
 * Parsing checks the format (JVMS 4.8); verification (JVMS 4.9 and 4.10) is a separate, later step,
 * as it is in a JVM.
 *
 * <p>Names of classes are in internal form ({@code java/lang/String}) throughout.
 */
@NullMarked
package dev.unstack.translator.classfile;

import org.jspecify.annotations.NullMarked;
