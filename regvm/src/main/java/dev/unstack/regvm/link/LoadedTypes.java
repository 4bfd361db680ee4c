package dev.unstack.regvm.link;

import dev.unstack.translator.verify.VerifierTypes;
import org.jspecify.annotations.Nullable;

/** Answers the verifier by loading classes, as HotSpot does. */
final class LoadedTypes implements VerifierTypes {
    private final GuestClass verified;

    LoadedTypes(GuestClass verified) {
        this.verified = verified;
    }

    @Override
    public boolean isInterface(String className) {
        return verified.pool().load(className).isInterface();
    }

    @Override
    public @Nullable String superName(String className) {
        Class<?> type = verified.pool().load(className);
        Class<?> superclass = type.isInterface() ? Object.class : type.getSuperclass();
        return superclass == null ? null : superclass.getName().replace('.', '/');
    }

    @Override
    public boolean isProtectedInOtherPackage(String owner, String name, String descriptor) {
        RuntimeClass named = RuntimeClass.of(verified.pool().load(owner));
        RuntimeMember member = descriptor.startsWith("(")
                ? MemberLookup.inSuperclasses(named, name, descriptor)
                : MemberLookup.field(named, name, descriptor);
        return member != null
                && member.isProtected()
                && !Access.inSamePackage(member.owner().type(), verified.type());
    }
}
