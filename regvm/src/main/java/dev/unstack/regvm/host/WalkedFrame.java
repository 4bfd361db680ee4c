package dev.unstack.regvm.host;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** A frame as a {@link StackWalker} shows it, with no more than its options allow. */
record WalkedFrame(VisibleFrame frame, boolean retainsClasses, boolean hasMethod) implements StackFrame {
    @Override
    public String getClassName() {
        return frame.element().getClassName();
    }

    @Override
    public String getMethodName() {
        return withMethod().element().getMethodName();
    }

    @Override
    public Class<?> getDeclaringClass() {
        if (!retainsClasses) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
        return frame.declaringClass();
    }

    @Override
    public MethodType getMethodType() {
        return MethodType.fromMethodDescriptorString(
                getDescriptor(), getDeclaringClass().getClassLoader());
    }

    @Override
    public String getDescriptor() {
        return withMethod().descriptor();
    }

    @Override
    public int getByteCodeIndex() {
        return withMethod().offset();
    }

    @Override
    public @Nullable String getFileName() {
        return withMethod().element().getFileName();
    }

    @Override
    public int getLineNumber() {
        return withMethod().element().getLineNumber();
    }

    @Override
    public boolean isNativeMethod() {
        return withMethod().element().isNativeMethod();
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return withMethod().element();
    }

    @Override
    public String toString() {
        return hasMethod ? frame.element().toString() : getClassName();
    }

    private VisibleFrame withMethod() {
        if (!hasMethod) {
            throw new UnsupportedOperationException();
        }
        return frame;
    }
}
