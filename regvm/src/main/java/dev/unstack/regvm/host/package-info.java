/**
 * The border between guest code and the JVM that hosts it.
 *
 * <p>Read {@link dev.unstack.regvm.host.ShellWriter} first: it makes the class that the host sees in place of a guest
 * class. Calls come in through {@link dev.unstack.regvm.host.HostEntries} and go out through {@link
 * dev.unstack.regvm.host.HostCall}. Every use of the JDK's internals is in {@link dev.unstack.regvm.host.Privileged}.
 */
@NullMarked
package dev.unstack.regvm.host;

import org.jspecify.annotations.NullMarked;
