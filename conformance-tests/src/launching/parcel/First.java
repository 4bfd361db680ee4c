package parcel;

import java.security.cert.X509Certificate;

/** Says who has signed it, and whether its package takes a class from another place. */
public class First {
    public static void main(String[] arguments) throws ClassNotFoundException {
        Object[] signers = First.class.getSigners();
        System.out.println(signers == null ? null : ((X509Certificate) signers[0]).getSubjectX500Principal());
        System.out.println(First.class.getPackage().isSealed());
        try {
            System.out.println(Class.forName("parcel.Second"));
        } catch (SecurityException e) {
            System.out.println(e);
        }
    }
}
