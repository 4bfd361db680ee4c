package dev.unstack.translator;

import dev.unstack.translator.ir.Program;
import java.io.IOException;
import java.nio.file.Path;

/** A compiler from your language to IR. A plug-in jar offers one as a {@link java.util.ServiceLoader} provider. */
public interface FrontEnd {
    /** {@return the program in a source file} Its main class is named as the file is, without the extension. */
    Program compile(Path source) throws IOException;
}
