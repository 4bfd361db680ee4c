// JDK: up to 23
// Rule: a program's own SecurityManager can trap System.exit (JDK 17), as graders and test libraries do.
public class ExitGuardRemoved {
    @SuppressWarnings("removal")
    public static void main(String[] args) {
        System.setSecurityManager(new SecurityManager() {
            @Override public void checkPermission(java.security.Permission p) {}
            @Override public void checkExit(int status) { throw new SecurityException(); }
        });
        try { System.exit(3); } catch (SecurityException e) { System.out.println("trapped"); }
        System.setSecurityManager(null);
    }
}
