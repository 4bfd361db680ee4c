package dev.unstack.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.text.IrParser;
import dev.unstack.translator.text.IrPrinter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What the passes make of the things that only a running program knows: its profile and its loaded classes. */
class StandardPassesTest {
    private static final String PROGRAM =
            """
            unstack-ir 1
            class interface Shape
            method public abstract sides()I
            %s
            class Counter
            field static count:I
            field static final limit:I
            method static <clinit>()V {
            entry:
                return
            }
            method static next()I {
            entry:
                return 1
            }
            class Test
            method static sides(LShape;)I {
            entry(%%shape: ref):
                %%sides = invokeinterface Shape.sides()I, %%shape
                return %%sides
            }
            method static next()I {
            entry:
                %%next = invokestatic Counter.next()I
                return %%next
            }
            method static room()I {
            entry:
                %%limit = getstatic Counter.limit:I
                %%count = getstatic Counter.count:I
                %%room = isub %%limit, %%count
                return %%room
            }
            method static choose(I)I {
            entry(%%n: int):
                if_ilt %%n, 0 then negative else other
            other:
                %%doubled = ishl %%n, 1
                goto join(%%doubled)
            negative:
                %%negated = ineg %%n
                goto join(%%negated)
            join(%%chosen: int):
                %%result = iadd %%chosen, 1
                return %%result
            }
            """.formatted(shape("Triangle", 3) + shape("Square", 4) + shape("Pentagon", 5));

    private final Classes classes = Classes.of(IrParser.parse(PROGRAM));
    private final List<String> loadedShapes = new ArrayList<>();
    private final Set<String> initialised = new HashSet<>();

    private static String shape(String name, int sides) {
        return "class %s implements Shape\nmethod public sides()I {\nentry(%%this: ref):\nreturn %d\n}\n"
                .formatted(name, sides);
    }

    @Test
    void commonReceiversAreInlinedAndRareOnesAreNot() {
        Profile profile = new Profile() {
            @Override
            public List<Receiver> receivers(Origin call) {
                return List.of(new Receiver("Square", 60), new Receiver("Triangle", 35), new Receiver("Pentagon", 5));
            }
        };
        assertThat(optimised("sides", profile))
                .containsSubsequence("is Square.sides", "is Triangle.sides", "invokeinterface")
                .doesNotContain("Pentagon");
    }

    @Test
    void loadedClassesSuggestATargetWhileTheyAreFew() {
        assertThat(optimised("sides", Profile.NONE)).doesNotContain("if_selects");
        loadedShapes.add("Pentagon");
        assertThat(optimised("sides", Profile.NONE)).contains("is Pentagon.sides", "return 5", "invokeinterface");
        loadedShapes.addAll(List.of("Square", "Triangle"));
        assertThat(optimised("sides", Profile.NONE)).doesNotContain("if_selects");
    }

    @Test
    void anInitialisedClassIsNotAskedAgain() {
        assertThat(optimised("next", Profile.NONE)).contains("initialise", "return 1");
        initialised.add("Counter");
        assertThat(optimised("next", Profile.NONE)).doesNotContain("initialise");
    }

    @Test
    void aStaticFinalBecomesAConstantOnceItsClassIsInitialised() {
        assertThat(optimised("room", Profile.NONE)).contains("Counter.limit");
        initialised.add("Counter");
        assertThat(optimised("room", Profile.NONE))
                .contains("isub 42, %", "Counter.count")
                .doesNotContain("Counter.limit");
    }

    @Test
    void theHotterArmFallsIntoTheJoin() {
        assertThat(optimised("choose", branchesMostly(true))).containsSubsequence("ineg", "iadd", "ishl");
        assertThat(optimised("choose", branchesMostly(false))).containsSubsequence("ishl", "iadd", "ineg");
    }

    private static Profile branchesMostly(boolean usualWay) {
        return new Profile() {
            @Override
            public long branchCount(Origin branch, boolean taken) {
                return taken == usualWay ? 1000 : 1;
            }
        };
    }

    private String optimised(String method, Profile profile) {
        Function function = classes.lift("Test." + method);
        TranslationOptions options =
                TranslationOptions.at(Level.O2).withProfile(profile).withChecks(true);
        new Translator(options, new RunningClasses()).optimise(function);
        return IrPrinter.method(function, false);
    }

    private final class RunningClasses implements ClassHierarchy {
        @Override
        public @Nullable ClassFile find(String internalName) {
            return classes.find(internalName);
        }

        @Override
        public boolean isGuest(String internalName) {
            return classes.isGuest(internalName);
        }

        @Override
        public boolean isInitialised(ClassFile file) {
            return initialised.contains(file.name());
        }

        @Override
        public @Nullable Constant staticValue(FieldInfo field) {
            return isInitialised(field.owner()) ? new Constant.OfInt(42) : null;
        }

        @Override
        public List<ClassFile> loadedSubtypes(String internalName) {
            return internalName.equals("Shape")
                    ? loadedShapes.stream().map(classes::get).toList()
                    : List.of();
        }
    }
}
