package caddie;

import java.math.BigInteger;
import java.util.*;

/** Reads caddie's JSON, which is valid and has no gaps, into lists, maps, texts, booleans, BigIntegers and Doubles. */
final class Json {
    private final String text;
    private int at;

    Json(String text) {
        this.text = text;
    }

    private boolean isBefore(String marks) {
        return marks.indexOf(text.charAt(at)) >= 0;
    }

    Object value() {
        int start = at++;
        char first = text.charAt(start);
        if (first == '"') {
            return string();
        }
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (!isBefore("]}")) {
                at += isBefore(",:") ? 1 : 0;
                items.add(value());
            }
            at++;
            Map<Object, Object> fields = new LinkedHashMap<>();
            for (int key = 0; first == '{' && key < items.size(); key += 2) {
                fields.put(items.get(key), items.get(key + 1));
            }
            return first == '[' ? items : fields;
        }
        while (!isBefore(",]}")) {
            at++;
        }
        String word = text.substring(start, at);
        if (Character.isLetter(first)) {
            return first == 'n' ? null : first == 't';
        }
        return word.chars().anyMatch(letter -> ".eE".indexOf(letter) >= 0) ? Double.valueOf(word)
                : new BigInteger(word);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char letter = text.charAt(at++); letter != '"'; letter = text.charAt(at++)) {
            string.append(letter == '\\' ? escaped(text.charAt(at++)) : letter);
        }
        return string.toString();
    }

    private char escaped(char letter) {
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(text, at - 4, at, 16);
        }
        return "bfnrt".indexOf(letter) < 0 ? letter : "\b\f\n\r\t".charAt("bfnrt".indexOf(letter));
    }
}
