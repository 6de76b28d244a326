package caddie;

import java.math.BigInteger;
import java.util.*;

/** Reads what caddie writes, which is always valid, into lists, maps, texts, booleans, BigIntegers and Doubles. */
final class Json {
    private final String text;
    private int at;

    Json(String text) {
        this.text = text;
    }

    private char next() {
        while (" \n,:".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return text.charAt(at);
    }

    Object value() {
        char first = next();
        int start = at++;
        if (first == '"') {
            return string();
        }
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (next() != ']' && next() != '}') {
                items.add(value());
            }
            at++;
            Map<Object, Object> fields = new LinkedHashMap<>();
            for (int key = 0; first == '{' && key < items.size(); key += 2) {
                fields.put(items.get(key), items.get(key + 1));
            }
            return first == '[' ? items : fields;
        }
        while (" \n,]}".indexOf(text.charAt(at)) < 0) {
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
