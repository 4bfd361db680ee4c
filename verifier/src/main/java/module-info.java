/** The reference stack interpreter, the comparison of the engines, and the command line. */
module dev.unstack.verifier {
    requires transitive dev.unstack.regvm;
    requires com.google.gson;
    requires info.picocli;
    requires java.management;
    requires org.apache.commons.csv;
    requires org.eclipse.collections.impl;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.tree;
    requires org.objectweb.asm.tree.analysis;
    requires org.objectweb.asm.util;
    requires org.apache.commons.io;
    requires static transitive net.jqwik.api;
    requires org.opentest4j;

    exports dev.unstack.verifier;
    exports dev.unstack.verifier.generate;
    exports dev.unstack.verifier.grade;
    exports dev.unstack.verifier.junit;

    uses dev.unstack.translator.FrontEnd;
    uses dev.unstack.translator.allocate.Allocator;
    uses dev.unstack.translator.pass.Pass;
    uses dev.unstack.translator.ssa.SsaConstructor;

    opens dev.unstack.verifier.cli to
            info.picocli;
    opens dev.unstack.verifier.run to
            com.google.gson;
    opens dev.unstack.verifier.compare to
            com.google.gson;
    opens dev.unstack.verifier.bytecode to
            com.google.gson;
    opens dev.unstack.verifier.compare.diagnose to
            com.google.gson;
    opens dev.unstack.verifier.fuzz to
            com.google.gson;
    opens dev.unstack.verifier.grade to
            com.google.gson;
    opens dev.unstack.verifier.measure to
            com.google.gson;
    opens dev.unstack.verifier.run.conditions to
            com.google.gson;
    opens dev.unstack.verifier.report to
            com.google.gson;
    opens dev.unstack.verifier.measure.trace to
            com.google.gson;
}
