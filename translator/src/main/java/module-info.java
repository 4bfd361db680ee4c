/** Reads class files, lifts their methods to SSA, optimises them and encodes them as register code. Runs nothing. */
@SuppressWarnings("module") // the modules named in qualified exports are built later
module dev.unstack.translator {
    requires java.compiler;
    requires jdk.compiler;
    requires org.objectweb.asm;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.util;
    requires org.eclipse.collections.impl;
    requires transitive org.eclipse.collections.api;
    requires static transitive org.jspecify;

    exports dev.unstack.translator;
    exports dev.unstack.translator.allocate;
    exports dev.unstack.translator.analysis;
    exports dev.unstack.translator.classfile;
    exports dev.unstack.translator.code;
    exports dev.unstack.translator.encode;
    exports dev.unstack.translator.ir;
    exports dev.unstack.translator.machine;
    exports dev.unstack.translator.pass;
    exports dev.unstack.translator.schedule;
    exports dev.unstack.translator.ssa;
    exports dev.unstack.translator.stackcode;
    exports dev.unstack.translator.text;
    exports dev.unstack.translator.assemble to
            dev.unstack.regvm,
            dev.unstack.verifier;
    exports dev.unstack.translator.lift to
            dev.unstack.regvm,
            dev.unstack.verifier;
    exports dev.unstack.translator.syntax to
            dev.unstack.verifier;
    exports dev.unstack.translator.verify to
            dev.unstack.regvm,
            dev.unstack.verifier;

    uses dev.unstack.translator.allocate.Allocator;
    uses dev.unstack.translator.pass.Pass;
    uses dev.unstack.translator.ssa.SsaConstructor;
}
