/**
 * The border between guest code and the JVM that hosts it.
 *
 * <p>A {@link dev.unstack.regvm.host.VirtualMachine} puts the parts together. Then read
 * {@link dev.unstack.regvm.host.ShellWriter}: it makes the class that the host sees in place of a guest class.
 * Calls come in through {@link dev.unstack.regvm.host.HostEntries} and go out through
 * {@link dev.unstack.regvm.host.HostCall}.
 */
@NullMarked
package dev.unstack.regvm.host;

import org.jspecify.annotations.NullMarked;
