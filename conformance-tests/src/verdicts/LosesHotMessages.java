// agree: once all are given
/** HotSpot drops the message of an exception from code that has run before. */
public class LosesHotMessages {
    static char read(char[] letters, int index) {
        int a = 0, b = 0, at = index;
        return letters[at];
    }

    public static void main(String[] arguments) throws Exception {
        int missing = 0;
        for (int i = 0; i < 30_000; i++) {
            try {
                read(i % 2 == 0 ? new char[1] : null, 0);
            } catch (NullPointerException e) {
                missing += e.getMessage() == null ? 1 : 0;
            }
        }
        System.out.println(missing);
        System.out.println(System.getProperty("flavour"));
    }
}
