package dev.unstack.verifier.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.junit.Engines;
import dev.unstack.verifier.junit.Programs;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Runner;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.objectweb.asm.Type;

class GeneratedProgramTest {
    @Property(tries = 200, seed = "1")
    void theRealJvmVerifiesItAndGetsOneResult(@ForAll(supplier = Programs.class) GeneratedProgram program) {
        Runner runner = Specimen.of(program).runner();

        Outcome first = runner.run(HostJvm.current(), Campaign.DEFAULT_LIMITS);

        assertThat(first.ending()).isEqualTo(Ending.RETURNED);
        assertThat(first.output().text())
                .doesNotContain("VerifyError", "ClassFormatError", "StackOverflowError", "OutOfMemoryError");
        assertThat(runner.run(HostJvm.current(), Campaign.DEFAULT_LIMITS).output())
                .isEqualTo(first.output());
    }

    @Example
    void aSlotThatChangesItsTypeAndBackInsideATryBlockVerifies() {
        theRealJvmVerifiesItAndGetsOneResult(GeneratedProgram.of(-620815745300802843L));
    }

    @Example
    void aRepeatedLoadFromANullCharArrayHasOneMessageOnEveryEngine() {
        Engines.standard().assertAgreeOn(GeneratedProgram.of(-2208268691695961088L));
    }

    @Example
    void longParameterListsRepeatTheirFirstFourTypesSoThatTheHostNeedsFewAdapters() {
        List<List<Type>> longLists = LongStream.range(0, 200)
                .mapToObj(seed -> new ClassFiles(GeneratedProgram.of(seed).classes()))
                .flatMap(classes -> classes.methods().stream())
                .map(method -> List.of(Type.getArgumentTypes(method.descriptor())))
                .filter(types -> types.size() > 4)
                .toList();

        assertThat(longLists)
                .isNotEmpty()
                .allSatisfy(types ->
                        assertThat(types.subList(4, types.size())).isEqualTo(types.subList(0, types.size() - 4)));
    }

    @Property(tries = 30, seed = "2")
    void theSeedAloneDecidesTheBytes(@ForAll long seed) {
        var classes = GeneratedProgram.of(seed).classes();

        assertThat(GeneratedProgram.of(seed).classes()).containsExactlyEntriesOf(classes);
        assertThat(GeneratedProgram.of(seed + 1).classes().get("Main")).isNotEqualTo(classes.get("Main"));
    }
}
