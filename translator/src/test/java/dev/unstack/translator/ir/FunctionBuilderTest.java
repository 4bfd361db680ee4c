package dev.unstack.translator.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.testing.HostCalls;
import dev.unstack.translator.text.IrPrinter;
import java.lang.reflect.Modifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionBuilderTest {
    private final ClassFile file = new ClassDeclaration("Sample")
            .method(Modifier.STATIC, "run", "(I)I")
            .build();
    private final FunctionBuilder builder = new FunctionBuilder(file.methods().get(0));

    private Classes classes() {
        return Classes.of(new Program(List.of(file), List.of(builder.function())));
    }

    @Test
    void variablesOfOneNameStayApart() {
        MutableVariable outer = builder.newVariable("x", ValueType.INT);
        MutableVariable inner = builder.newVariable("x", ValueType.INT);
        Block loop = builder.newBlock();
        Block done = builder.newBlock();
        builder.assign(outer, builder.parameter(0));
        builder.assign(inner, Literal.ofInt(1));
        builder.jump(loop);
        builder.switchTo(loop);
        builder.assign(inner, Opcode.IMUL, inner, outer);
        builder.assign(outer, Opcode.ISUB, outer, Literal.ofInt(1));
        builder.branch(Opcode.IF_IGT, outer, Literal.ofInt(0), new Edge(loop), new Edge(done));
        builder.switchTo(done);
        builder.returnFrom(inner);

        assertThat(IrPrinter.method(builder.function(), false)).contains("%x$2 = imul %x$2, %x");
        assertThat(new HostCalls(classes(), "Sample", "run").call(5)).isEqualTo("120");
    }

    @Test
    void aVariableThatWasNeverAssignedIsRefused() {
        builder.returnFrom(builder.newVariable("x", ValueType.INT));

        assertThatThrownBy(this::classes).hasMessageContaining("%x may be read here before it is assigned");
    }

    @Test
    void nothingMayFollowATerminator() {
        builder.returnFrom(builder.parameter(0));

        assertThatThrownBy(() -> builder.emit(Opcode.INEG, builder.parameter(0)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("block b0 of Sample.run(I)I already ends in return");
        assertThatThrownBy(() -> builder.jump(builder.newBlock())).isInstanceOf(IllegalStateException.class);
        assertThat(builder.function().entry().first().opcode()).isEqualTo(Opcode.RETURN);
    }

    @Test
    void blocksAndValuesGoByThePrintersNamesAfterEveryChange() {
        Block last = builder.newBlock();
        Instruction dropped = builder.emit(Opcode.INEG, builder.parameter(0));
        builder.jump(last);
        builder.switchTo(last);
        Instruction kept = builder.emit(Opcode.I2B, dropped.operand(0));
        kept.setName("low");
        builder.returnFrom(kept);
        assertThat(last + " " + kept).isEqualTo("b1 %low.2");

        dropped.remove();
        last.function().entry().splitBefore(last.function().entry().terminator());

        assertThat(last + " " + kept + " " + dropped).isEqualTo("b2 %low.1 %?");
        assertThat(IrPrinter.method(last.function(), false)).contains("b2:\n    %low.1 = i2b %0");
    }
}
