/** Builds a golfed Java function, as {@code Driver build SOURCE ENCODING}, or calls it, as {@code Driver serve}. */
public final class Driver {
    private Driver() {}

    public static void main(String[] words) throws java.io.IOException {
        if (words[0].equals("serve")) {
            new caddie.Server().run();
        } else {
            caddie.Builder.run(words[1], words[2]);
        }
    }
}
