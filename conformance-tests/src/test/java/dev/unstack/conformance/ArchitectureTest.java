package dev.unstack.conformance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
    private static final String[] TRANSLATION = {
        "dev.unstack.translator.ir..",
        "dev.unstack.translator.lift..",
        "dev.unstack.translator.analysis..",
        "dev.unstack.translator.pass..",
        "dev.unstack.translator.known..",
        "dev.unstack.translator.memory..",
        "dev.unstack.translator.rewrite..",
        "dev.unstack.translator.inline..",
        "dev.unstack.translator.allocate..",
        "dev.unstack.translator.code..",
        "dev.unstack.translator.schedule..",
        "dev.unstack.translator.machine.."
    };
    private static final String[] REGISTER_VM = {"dev.unstack.regvm.interpreter..", "dev.unstack.regvm.jit.."};
    private static final String REFERENCE = "dev.unstack.verifier.stack..";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.unstack.translator", "dev.unstack.regvm", "dev.unstack.verifier");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("translator")
                .definedBy("dev.unstack.translator..")
                .layer("regvm")
                .definedBy("dev.unstack.regvm..")
                .layer("verifier")
                .definedBy("dev.unstack.verifier..")
                .whereLayer("translator")
                .mayNotAccessAnyLayer()
                .whereLayer("regvm")
                .mayOnlyAccessLayers("translator")
                .check(PRODUCT);
    }

    @Test
    void noTwoPackagesImportEachOther() {
        slices().matching("dev.unstack.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theReferenceSharesNoTranslationOrArithmetic() {
        noClasses()
                .that()
                .resideInAPackage(REFERENCE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(TRANSLATION)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(REGISTER_VM)
                .because("a shared mistake would pass the comparison")
                .check(PRODUCT);
    }

    @Test
    void theSharedRuntimeFavoursNoEngine() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.unstack.regvm.link..", "dev.unstack.regvm.execute..", "dev.unstack.regvm.host..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(REGISTER_VM)
                .because("the reference would reach the register VM through it")
                .check(PRODUCT);
    }

    @Test
    void classFilesAreReadAndVerifiedWithoutTheIr() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.unstack.translator.classfile..",
                        "dev.unstack.translator.verify..",
                        "dev.unstack.translator.stackcode..",
                        "dev.unstack.translator.encode..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(TRANSLATION)
                .because("the reference would reach the IR through them")
                .check(PRODUCT);
    }

    @Test
    void nothingDependsOnTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.unstack.verifier.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.unstack.verifier.cli..", "picocli..")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldChanges() {
        fields().that()
                .areStatic()
                .should()
                .beFinal()
                .because("many VMs live in one process")
                .check(PRODUCT);
    }
}
