// Rule: user.timezone is read when the default zone is first asked for, so nothing of ours may ask before the program.
public class TimeZoneIsChosenLate {
    public static void main(String[] args) {
        System.out.println(new Error().getStackTrace().length);
        System.setProperty("user.timezone", "Asia/Tokyo");
        System.out.println(java.util.TimeZone.getDefault().getID());
    }
}
