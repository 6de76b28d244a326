package caddie;

import java.lang.reflect.Array;
import java.util.*;
import java.util.stream.*;

/** Values as JSON text. */
final class Results {
    private static final int MOST_ITEMS = 1_000_000;
    private static final int MOST_LEVELS = 100;

    private final StringBuilder json = new StringBuilder();
    private int level;

    static String of(Object value) {
        Results writer = new Results();
        writer.write(value);
        return writer.json.toString();
    }

    /** The start of a stream or an iterator, and any other value as it is. */
    static Object cut(Object value, int wanted) {
        if (value instanceof BaseStream<?, ?> stream) {
            return cut(stream.iterator(), wanted);
        }
        return value instanceof Iterator<?> items
                ? IntStream.range(0, wanted).takeWhile(at -> items.hasNext()).mapToObj(at -> items.next()) : value;
    }

    private void write(Object value) {
        if (value instanceof CharSequence || value instanceof Character) {
            writeText(value.toString());
        } else if (value instanceof char[] letters) {
            writeText(new String(letters));
        } else if ((value instanceof Double || value instanceof Float)
                && !Double.isFinite(((Number) value).doubleValue())) {
            write(Map.of("$", value.toString()));
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            json.append(value);
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null));
        } else if (value instanceof OptionalInt optional) {
            write(optional.isPresent() ? optional.getAsInt() : null);
        } else if (value instanceof OptionalLong optional) {
            write(optional.isPresent() ? optional.getAsLong() : null);
        } else if (value instanceof OptionalDouble optional) {
            write(optional.isPresent() ? optional.getAsDouble() : null);
        } else if (value instanceof Map<?, ?> map) {
            writeMap(map);
        } else if (itemsOf(value) instanceof Iterator<?> items) {
            writeList(items);
        } else {
            write(Map.of("$", value.getClass().isSynthetic() ? "a function" : value.toString()));
        }
    }

    /** An iterator if the value is any kind of sequence, and else the value itself. */
    private static Object itemsOf(Object value) {
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).mapToObj(at -> Array.get(value, at)).iterator();
        } else if (value instanceof Map.Entry<?, ?> pair) {
            return Arrays.asList(pair.getKey(), pair.getValue()).iterator();
        } else if (value instanceof BitSet bits) {
            return bits.stream().iterator();
        } else if (value instanceof BaseStream<?, ?> stream) {
            return stream.iterator();
        }
        return value instanceof Iterable<?> items ? items.iterator() : value;
    }

    private void open(char bracket) {
        if (++level > MOST_LEVELS) {
            throw new IllegalStateException("the result is nested more than 100 deep");
        }
        json.append(bracket);
    }

    private void writeList(Iterator<?> items) {
        open('[');
        for (int count = 0; items.hasNext(); count++) {
            if (count == MOST_ITEMS) {
                throw new IllegalStateException("the result has more than a million items");
            }
            json.append(count > 0 ? "," : "");
            write(items.next());
        }
        json.append(']');
        level--;
    }

    private void writeMap(Map<?, ?> map) {
        open('{');
        String comma = "";
        for (Map.Entry<?, ?> field : map.entrySet()) {
            json.append(comma);
            writeText(String.valueOf(field.getKey()));
            json.append(':');
            write(field.getValue());
            comma = ",";
        }
        json.append('}');
        level--;
    }

    private void writeText(String text) {
        json.append('"');
        text.codePoints().forEach(code -> {
            if (code < ' ' || code == '"' || code == '\\') {
                json.append("\\u00").append(Character.forDigit(code / 16, 16));
                json.append(Character.forDigit(code % 16, 16));
            } else {
                json.appendCodePoint(Character.getType(code) == Character.SURROGATE ? 0xfffd : code);
            }
        });
        json.append('"');
    }
}
