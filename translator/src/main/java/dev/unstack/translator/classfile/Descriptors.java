package dev.unstack.translator.classfile;

import java.util.ArrayList;
import java.util.List;

/** Takes apart descriptors that are known to be well formed. */
final class Descriptors {
    private Descriptors() {}

    /** The position past the field type that starts here. */
    static int endOfType(String descriptor, int start) {
        int element = start + dimensions(descriptor, start);
        return (descriptor.charAt(element) == 'L' ? descriptor.indexOf(';', element) : element) + 1;
    }

    static int dimensions(String descriptor, int start) {
        int end = start;
        while (descriptor.charAt(end) == '[') {
            end++;
        }
        return end - start;
    }

    static List<VerificationType> parameters(String methodDescriptor) {
        List<VerificationType> types = new ArrayList<>();
        for (int i = 1; methodDescriptor.charAt(i) != ')'; i = endOfType(methodDescriptor, i)) {
            types.add(VerificationType.of(methodDescriptor, i));
        }
        return types;
    }

    /** Where the result type starts. The name of a class may itself hold a parenthesis. */
    static int startOfResult(String methodDescriptor) {
        int position = 1;
        while (methodDescriptor.charAt(position) != ')') {
            position = endOfType(methodDescriptor, position);
        }
        return position + 1;
    }

    static int parameterSlots(String methodDescriptor) {
        int slots = 0;
        for (int i = 1; methodDescriptor.charAt(i) != ')'; i = endOfType(methodDescriptor, i)) {
            slots += slots(methodDescriptor.charAt(i));
        }
        return slots;
    }

    /** The slots that a value fills, by the first character of its descriptor. */
    static int slots(char type) {
        return switch (type) {
            case 'V' -> 0;
            case 'J', 'D' -> 2;
            default -> 1;
        };
    }
}
