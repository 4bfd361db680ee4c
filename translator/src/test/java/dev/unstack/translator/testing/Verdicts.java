package dev.unstack.translator.testing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MalformedClassException;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import dev.unstack.translator.verify.VerifierTypes;

/** What we and the running JVM make of a class named {@code Sample}: "accepted", or the name of the error. */
public final class Verdicts {
    public static final String ACCEPTED = "accepted";

    private Verdicts() {}

    public static String ours(byte[] bytes) {
        try {
            verify(bytes);
            return ACCEPTED;
        } catch (MalformedClassException e) {
            return nameOf(e.toError());
        } catch (VerificationException e) {
            return nameOf(e.toError());
        } catch (NoClassDefFoundError | ClassCircularityError e) {
            return nameOf(e);
        }
    }

    public static void verify(byte[] bytes) {
        ClassFile file = ClassFile.parse(bytes, "Sample");
        BytecodeVerifier.verify(file, VerifierTypes.of(file, ClassHierarchy.of(name -> null)));
    }

    public static String ofJvm(byte[] bytes) {
        LinkageError error = errorOfJvm(bytes);
        return error == null ? ACCEPTED : nameOf(error);
    }

    /** The samples have no initialiser, so initialising one only links it. */
    public static LinkageError errorOfJvm(byte[] bytes) {
        var loader = new ClassLoader(null) {
            Class<?> define() {
                return defineClass("Sample", bytes, 0, bytes.length);
            }
        };
        try {
            Class.forName(loader.define().getName(), true, loader);
            return null;
        } catch (LinkageError e) {
            return e;
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static String nameOf(Error error) {
        return error.getClass().getSimpleName();
    }
}
