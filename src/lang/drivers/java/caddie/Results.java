package caddie;

import java.lang.reflect.Array;
import java.time.temporal.Temporal;
import java.util.*;
import java.util.stream.*;

/** Values as JSON text. */
final class Results {
    private static final int MOST_ITEMS = 1_000_000;
    private static final int MOST_LEVELS = 100;

    static String of(Object value) {
        return json(value, 0);
    }

    /** The start of a stream or an iterator, and any other value as it is. */
    static Object cut(Object value, int wanted) {
        if (value instanceof BaseStream<?, ?> stream) {
            return cut(stream.iterator(), wanted);
        }
        return value instanceof Iterator<?> items
                ? IntStream.range(0, wanted).takeWhile(at -> items.hasNext()).mapToObj(at -> items.next()) : value;
    }

    private static String json(Object value, int level) {
        if (value instanceof CharSequence || value instanceof Character || value instanceof Temporal) {
            return quoted(value.toString());
        } else if (value instanceof char[] letters) {
            return quoted(new String(letters));
        } else if ((value instanceof Double || value instanceof Float)
                && !Double.isFinite(((Number) value).doubleValue())) {
            return json(Map.of("$", value.toString()), level);
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            return String.valueOf(value);
        } else if (value instanceof Optional<?> optional) {
            return json(optional.orElse(null), level);
        } else if (value instanceof OptionalInt optional) {
            return json(optional.isPresent() ? optional.getAsInt() : null, level);
        } else if (value instanceof OptionalLong optional) {
            return json(optional.isPresent() ? optional.getAsLong() : null, level);
        } else if (value instanceof OptionalDouble optional) {
            return json(optional.isPresent() ? optional.getAsDouble() : null, level);
        } else if (level == MOST_LEVELS) {
            throw new IllegalStateException("the result is nested more than 100 deep");
        } else if (value instanceof Map<?, ?> map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            map.forEach((key, field) -> fields.add(quoted(String.valueOf(key)) + ":" + json(field, level + 1)));
            return fields.toString();
        } else if (itemsOf(value) instanceof Iterator<?> items) {
            return listed(items, level + 1);
        }
        return json(Map.of("$", value.getClass().isSynthetic() ? "a function" : value.toString()), level);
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

    private static String listed(Iterator<?> items, int level) {
        StringBuilder json = new StringBuilder("[");
        for (int count = 0; items.hasNext(); count++) {
            if (count == MOST_ITEMS) {
                throw new IllegalStateException("the result has more than a million items");
            }
            json.append(count > 0 ? "," : "").append(json(items.next(), level));
        }
        return json.append(']').toString();
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.codePoints().forEach(code -> {
            if (code < ' ' || code == '"' || code == '\\') {
                json.append("\\u00").append(Character.forDigit(code / 16, 16));
                json.append(Character.forDigit(code % 16, 16));
            } else {
                json.appendCodePoint(Character.getType(code) == Character.SURROGATE ? 0xfffd : code);
            }
        });
        return json.append('"').toString();
    }
}
