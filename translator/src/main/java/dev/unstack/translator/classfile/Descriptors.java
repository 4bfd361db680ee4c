package dev.unstack.translator.classfile;

/** Takes apart descriptors that are known to be well formed. */
public final class Descriptors {
    /** The most dimensions that an array type may have (JVMS 4.3.2). */
    public static final int MAX_DIMENSIONS = 255;

    private Descriptors() {}

    /** The position past the field type that starts here. */
    public static int endOfType(String descriptor, int start) {
        int element = start + dimensions(descriptor, start);
        return (descriptor.charAt(element) == 'L' ? descriptor.indexOf(';', element) : element) + 1;
    }

    /** The number of array dimensions of the field type that starts here. */
    public static int dimensions(String descriptor, int start) {
        int end = start;
        while (descriptor.charAt(end) == '[') {
            end++;
        }
        return end - start;
    }

    /** Where the result type starts. The name of a class may itself hold a parenthesis. */
    public static int startOfResult(String methodDescriptor) {
        int position = 1;
        while (methodDescriptor.charAt(position) != ')') {
            position = endOfType(methodDescriptor, position);
        }
        return position + 1;
    }

    /** The local slots that the parameters fill, without any receiver. */
    public static int parameterSlots(String methodDescriptor) {
        int slots = 0;
        for (int i = 1; methodDescriptor.charAt(i) != ')'; i = endOfType(methodDescriptor, i)) {
            slots += slots(methodDescriptor.charAt(i));
        }
        return slots;
    }

    /** The slots that a value fills, by the first character of its descriptor. */
    public static int slots(char type) {
        return switch (type) {
            case 'V' -> 0;
            case 'J', 'D' -> 2;
            default -> 1;
        };
    }
}
