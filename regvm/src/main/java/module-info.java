/** The runtime that every engine shares, the register interpreter and the JIT. */
@SuppressWarnings("module") // the module named in qualified exports is built later
module dev.unstack.regvm {
    requires transitive dev.unstack.translator;
    requires transitive java.instrument;
    requires jdk.unsupported;
    requires org.eclipse.collections.impl;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;

    exports dev.unstack.regvm.execute to
            dev.unstack.verifier;
    exports dev.unstack.regvm.host to
            dev.unstack.verifier;
    exports dev.unstack.regvm.interpreter to
            dev.unstack.verifier;
    exports dev.unstack.regvm.jit to
            dev.unstack.verifier;
    exports dev.unstack.regvm.launch to
            dev.unstack.verifier;
    exports dev.unstack.regvm.link to
            dev.unstack.verifier;
    exports dev.unstack.regvm.unsafe to
            dev.unstack.verifier;
    exports dev.unstack.regvm.patch to
            dev.unstack.verifier;
}
