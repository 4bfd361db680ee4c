package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.execute.MainThread;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.StackSnapshot;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The stack that {@code java} would have, made from the host's as far as it is read. Frames of the JDK stay and ours
 * go. Each entry into an interpreter is replaced by its run of guest frames, and each frame of compiled code by the
 * locations that its line number stands for.
 */
final class StackView implements Iterator<VisibleFrame> {
    /** The line of a shell's frame that stands for no guest frame. */
    static final int NO_LINE = 0;

    private static final String PRODUCT = "dev.unstack.";
    private static final String GENERATED = "java.lang.Unstack";

    private final Iterator<VisibleFrame> host;
    private final StackSnapshot guest;
    private final boolean isCut;
    private final Deque<VisibleFrame> ready = new ArrayDeque<>();

    /** Entries in the host's frames that had ended when the snapshot was taken. */
    private int endedEntries;

    private int position;
    private boolean isInRun;
    private boolean isAtTop = true;
    private boolean isAtBottom;

    /** Whether the JDK's next frame is one that an engine has taken over. */
    private boolean dropsNextOfJdk;

    /** A view of a running stack. */
    StackView(Iterator<VisibleFrame> host, StackSnapshot guest) {
        this(host, guest, false);
    }

    private StackView(Iterator<VisibleFrame> host, StackSnapshot guest, boolean isCut) {
        this.host = host;
        this.guest = guest;
        this.isCut = isCut;
    }

    /**
     * A view of a recorded stack.
     *
     * @param isCut whether the host may have left out frames at the bottom
     */
    static StackView of(StackTraceElement[] host, StackSnapshot guest, boolean isCut) {
        List<VisibleFrame> frames = new ArrayList<>(host.length);
        int entries = 0;
        for (StackTraceElement element : host) {
            frames.add(new VisibleFrame(element, null, null, null));
            entries += isEntry(element) ? 1 : 0;
        }
        var view = new StackView(frames.iterator(), guest, isCut);
        view.endedEntries = isCut ? 0 : entries - guest.runs();
        // An exception that the JDK has kept for a while is met under calls that began after it was made.
        while (view.endedEntries < 0 && view.position < guest.size()) {
            view.endedEntries += guest.get(view.position++) == null ? 1 : 0;
        }
        return view;
    }

    /** The elements of the frames that are left, up to a number. */
    List<StackTraceElement> elements(int limit) {
        List<StackTraceElement> elements = new ArrayList<>();
        while (elements.size() < limit && hasNext()) {
            elements.add(next().element());
        }
        return elements;
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !isAtBottom) {
            // The host may have cut its trace short among frames of ours, which the guest does not count.
            if (position < guest.size() && (isInRun || (isCut && !host.hasNext()))) {
                readGuest(guest.get(position++));
            } else if (host.hasNext()) {
                readHost();
            } else {
                isAtBottom = true;
            }
        }
        return !ready.isEmpty();
    }

    @Override
    public VisibleFrame next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    private void readGuest(@Nullable Operation at) {
        if (at == null) {
            isInRun = false;
        } else {
            add(at.code.method.owner(), at.code.location(at.index));
        }
    }

    /** Reads the JDK's frames up to one of ours, which decides what they were for. */
    private void readHost() {
        while (host.hasNext()) {
            VisibleFrame frame = host.next();
            boolean wasAtTop = isAtTop;
            isAtTop = false;
            if (isOurs(frame.element())) {
                replace(frame, wasAtTop);
                return;
            }
            withPlainLoader(frame.element());
            if (!dropsNextOfJdk && !isOfHandle(frame.element())) {
                ready.add(frame);
            }
            dropsNextOfJdk = false;
        }
    }

    private void replace(VisibleFrame frame, boolean isTop) {
        StackTraceElement element = frame.element();
        CompiledLines lines = CompiledLines.of(element.getClassName());
        if (lines != null) {
            add(lines.owner(), lines.at(element.getLineNumber()));
        } else if (isShell(element)) {
            addShell(frame);
        } else if (element.getClassName().startsWith(Classes.class.getPackageName())) {
            dropPlumbing();
        } else if (isEntry(element)) {
            isInRun = endedEntries-- <= 0;
        } else if (JdkThreads.isHook(element)) {
            dropsNextOfJdk = true;
        } else if (MainThread.isBottom(element)) {
            isAtBottom = true;
        } else if (isTop && frame.host() == null && ApplicationLoader.isFindClass(element) && host.hasNext()) {
            // Under it is the frame of loadClass that called it, which java's own loader overrides.
            host.next();
            for (StackTraceElement searching : ApplicationLoader.framesOfFailedSearch()) {
                ready.add(new VisibleFrame(searching, null, null, null));
            }
        }
    }

    /** Drops the JDK frames that work for the runtime. Those of a class loader show on {@code java} too. */
    private void dropPlumbing() {
        while (!ready.isEmpty() && !ready.getLast().element().getMethodName().equals("loadClass")) {
            ready.removeLast();
        }
    }

    /** HotSpot hides the insides of a method handle, except from a dump of threads and when memory has run out. */
    private static boolean isOfHandle(StackTraceElement element) {
        String name = element.getClassName();
        return name.startsWith("java.lang.invoke.") && (name.endsWith("$Holder") || name.contains(".LambdaForm$"));
    }

    private static boolean isEntry(StackTraceElement element) {
        return element.getMethodName().equals("enter") && element.getClassName().equals(Interpreter.class.getName());
    }

    static boolean isOurs(StackTraceElement element) {
        String name = element.getClassName();
        return isOfProduct(name) || isGenerated(name) || isShell(element) || CompiledLines.of(name) != null;
    }

    static boolean isOfProduct(String className) {
        return className.startsWith(PRODUCT);
    }

    /** Whether a class is one that we have {@link Classes#nameInJavaLang put into java.lang}. */
    static boolean isGenerated(String className) {
        return className.startsWith(GENERATED);
    }

    private static boolean isShell(StackTraceElement element) {
        return element.getFileName() != null && element.getFileName().startsWith(ShellWriter.SOURCE_MARK);
    }

    private void addShell(VisibleFrame frame) {
        StackTraceElement element = frame.element();
        if (element.isNativeMethod() || element.getLineNumber() > NO_LINE) {
            String source = element.getFileName().substring(ShellWriter.SOURCE_MARK.length());
            var shown = new StackTraceElement(
                    element.getClassLoaderName(),
                    element.getModuleName(),
                    element.getModuleVersion(),
                    element.getClassName(),
                    element.getMethodName(),
                    source.isEmpty() ? null : source,
                    element.getLineNumber());
            ready.add(new VisibleFrame(withPlainLoader(shown), frame.host(), null, null));
        }
    }

    private void add(GuestClass owner, @Nullable Location innermost) {
        for (Location at = innermost; at != null; at = at.caller()) {
            MethodInfo method = at.method();
            if (!owner.hides(method)) {
                ready.add(new VisibleFrame(element(owner, method, at.line()), null, owner, at));
            }
        }
    }

    /** A method that is inlined into the owner's code has the same loader, but may be of another module. */
    private static StackTraceElement element(GuestClass owner, MethodInfo method, int line) {
        GuestClass declarer = owner.namespace().defined(method.owner().name());
        GuestClass shown = declarer == null ? owner : declarer;
        Module module = shown.type().getModule();
        var element = new StackTraceElement(
                shown.loaderName(),
                module.getName(),
                module.isNamed() ? module.getDescriptor().rawVersion().orElse(null) : null,
                method.owner().name().replace('/', '.'),
                method.name(),
                method.owner().sourceFile(),
                line);
        if (shown instanceof JdkClass) {
            Throwables.formatAsOfJdk(element, shown.type());
        }
        return withPlainLoader(element);
    }

    /** The text of a frame does not name the application class loader. */
    private static StackTraceElement withPlainLoader(StackTraceElement element) {
        if ("app".equals(element.getClassLoaderName())) {
            Throwables.omitLoaderName(element);
        }
        return element;
    }
}
