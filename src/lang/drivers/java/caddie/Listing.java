package caddie;

import java.nio.file.Path;

/**
 * What a build tells the server, a line each: a method with {@code count} parameters, a field, or the maker of a
 * lambda. {@code key} is the name by which the {@code uses} of others know it, and those have spaces between them.
 */
record Listing(String owner, String member, int count, String note, String key, String uses) {
    static final Path FILE = Path.of("entries");
    static final String CLASSES = "classes";
    /** The class that is put around an answer, and its method that returns a lambda. */
    static final String WRAPPER = "Answer$";
    static final String MAKER = "make$";
    static final int FIELD = -1;

    static Listing parse(String line) {
        String[] parts = line.split("\t", -1);
        return new Listing(parts[0], parts[1], Integer.parseInt(parts[2]), parts[3], parts[4], parts[5]);
    }

    String line() {
        return String.join("\t", owner, member, Integer.toString(count), note, key, uses);
    }
}
