import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.ToolProvider;

/** The compiler loads an annotation processor in a loader that it keeps to itself. */
@SupportedAnnotationTypes("*")
public class RunsAProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        System.out.println(round.getRootElements() + " " + (getClass().getClassLoader() == ClassLoader.getSystemClassLoader()));
        return false;
    }

    public static void main(String[] arguments) {
        String[] options = {"-proc:only", "-processorpath", arguments[0], "-processor", "RunsAProcessor", "java.lang.Void"};
        System.out.println(ToolProvider.getSystemJavaCompiler().run(null, null, null, options));
    }
}
