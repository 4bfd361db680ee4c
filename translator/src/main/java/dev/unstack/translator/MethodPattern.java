package dev.unstack.translator;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A method as a user names it: {@code Class.method}, and perhaps the start of its descriptor. */
record MethodPattern(String className, String methodName, String descriptor) {
    static MethodPattern parse(String text) {
        int parenthesis = text.contains("(") ? text.indexOf('(') : text.length();
        int dot = text.lastIndexOf('.', parenthesis);
        if (dot <= 0 || dot + 1 == parenthesis) {
            throw new BadInputException("expected a method such as Class.name but found '" + text + "'");
        }
        return new MethodPattern(
                text.substring(0, dot), text.substring(dot + 1, parenthesis), text.substring(parenthesis));
    }

    /** The class of just this name, or else all whose names end in it, as those of nested classes do. */
    List<String> classesAmong(Set<String> internalNames) {
        String exact = className.replace('.', '/');
        if (internalNames.contains(exact)) {
            return List.of(exact);
        }
        String ending = "/" + exact.replace('$', '/');
        List<String> matches = internalNames.stream()
                .filter(name -> ("/" + name.replace('$', '/')).endsWith(ending))
                .toList();
        if (matches.isEmpty()) {
            throw new BadInputException("the input has no class " + className);
        }
        return matches;
    }

    List<MethodInfo> methodsOf(List<ClassFile> owners) {
        List<MethodInfo> matches = new ArrayList<>();
        Set<String> others = new TreeSet<>();
        for (ClassFile owner : owners) {
            for (MethodInfo method : owner.methods()) {
                if (method.code() == null) {
                    continue;
                }
                boolean hasName = method.name().equals(methodName);
                if (hasName && method.descriptor().startsWith(descriptor)) {
                    matches.add(method);
                }
                others.add(hasName ? methodName + method.descriptor() : method.name());
            }
        }
        if (matches.isEmpty()) {
            throw new BadInputException(className + " has no method " + methodName + descriptor + " with code; it has "
                    + (others.isEmpty() ? "none" : String.join(", ", others)));
        }
        return matches;
    }
}
