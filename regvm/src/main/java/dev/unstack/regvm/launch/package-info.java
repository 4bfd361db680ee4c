/**
 * What the {@code java} launcher tells a JVM before the program starts: assertions, modules, properties and the system
 * class loader.
 *
 * <p>Read {@link dev.unstack.regvm.launch.LaunchOptions} first. Nothing here knows of engines or of guest classes.
 */
@NullMarked
package dev.unstack.regvm.launch;

import org.jspecify.annotations.NullMarked;
