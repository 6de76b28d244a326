package caddie;

import java.lang.reflect.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.time.*;
import java.util.*;
import java.util.function.Supplier;
import java.util.stream.*;

/** A type with its type arguments, as far as they are known. */
record Shape(Class<?> raw, List<Shape> arguments) {
    /** An argument cannot be had in a parameter's type without loss. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String message) {
            super(message, null, false, false);
        }
    }

    private static final Shape OBJECT = new Shape(Object.class, List.of());
    /** For an interface, the first that implements it. */
    private static final List<Supplier<Collection<Object>>> COLLECTIONS = List.of(ArrayList::new, Stack::new,
            LinkedList::new, LinkedHashSet::new, TreeSet::new, ArrayDeque::new);

    static Shape of(Type type, Map<Type, Shape> known) {
        if (type instanceof ParameterizedType generic) {
            return new Shape((Class<?>) generic.getRawType(),
                    Arrays.stream(generic.getActualTypeArguments()).map(inner -> of(inner, known)).toList());
        } else if (type instanceof GenericArrayType array) {
            Shape item = of(array.getGenericComponentType(), known);
            return new Shape(item.raw().arrayType(), List.of(item));
        } else if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], known);
        } else if (type instanceof TypeVariable<?> variable) {
            Map<Type, Shape> inBound = new HashMap<>(known);
            inBound.put(variable, OBJECT);
            return known.containsKey(variable) ? known.get(variable) : of(variable.getBounds()[0], inBound);
        }
        Class<?> raw = (Class<?>) type;
        return new Shape(raw, raw.isArray() ? List.of(of(raw.getComponentType(), known)) : List.of());
    }

    /** What the type variables of this type and of its interfaces stand for. */
    Map<Type, Shape> variables() {
        Map<Type, Shape> known = new HashMap<>();
        for (int at = 0; at < arguments.size() && !raw.isArray(); at++) {
            known.put(raw.getTypeParameters()[at], arguments.get(at));
        }
        for (Type parent : raw.getGenericInterfaces()) {
            known.putAll(of(parent, known).variables());
        }
        return known;
    }

    private Shape item() {
        return arguments.isEmpty() ? OBJECT : arguments.get(arguments.size() - 1);
    }

    private Unfit unfit() {
        return new Unfit("an argument is no " + raw.getSimpleName());
    }

    Object hold(Object value) {
        if (value instanceof List<?> items) {
            return holdList(items);
        } else if (value instanceof String text) {
            return holdText(text);
        } else if (value instanceof Number number) {
            return holdNumber(number);
        } else if (value instanceof Boolean truth) {
            return raw == boolean.class || raw.isInstance(truth) ? truth
                    : holdNumber(truth ? BigInteger.ONE : BigInteger.ZERO);
        } else if (value instanceof Map<?, ?> fields && raw.isAssignableFrom(LinkedHashMap.class)) {
            Map<Object, Object> map = new LinkedHashMap<>();
            Shape keys = arguments.isEmpty() ? OBJECT : arguments.get(0);
            fields.forEach((key, field) -> map.put(keys.hold(key), item().hold(field)));
            return map;
        } else if (value == null && !raw.isPrimitive()) {
            return null;
        }
        throw unfit();
    }

    private Object holdNumber(Number number) {
        BigDecimal exact = new BigDecimal(number.toString());
        try {
            return switch (raw.getSimpleName()) {
                case "int", "Integer" -> exact.intValueExact();
                case "long", "Long" -> exact.longValueExact();
                case "short", "Short" -> exact.shortValueExact();
                case "byte", "Byte" -> exact.byteValueExact();
                case "BigInteger" -> exact.toBigIntegerExact();
                case "BigDecimal" -> exact;
                case "double", "Double" -> kept(number, number.doubleValue());
                case "float", "Float" -> kept(number, number.floatValue());
                case "Object", "Number", "Comparable" -> plainest(number);
                default -> throw unfit();
            };
        } catch (ArithmeticException lossy) {
            throw unfit();
        }
    }

    /** A float may be rounded, as its decimal text was already. An integer may not. */
    private Number kept(Number given, Number held) {
        boolean isSame = Double.isFinite(held.doubleValue())
                && (given instanceof Double || new BigDecimal(held.doubleValue()).toBigInteger().equals(given));
        if (!isSame) {
            throw unfit();
        }
        return held;
    }

    private static Object plainest(Number number) {
        if (number instanceof BigInteger integer && integer.bitLength() < Long.SIZE) {
            return integer.bitLength() < Integer.SIZE ? (Object) integer.intValue() : (Object) integer.longValue();
        }
        return number;
    }

    private Object holdText(String text) {
        if (raw.isInstance(text)) {
            return text;
        }
        return switch (raw.getSimpleName()) {
            case "StringBuffer" -> new StringBuffer(text);
            case "StringBuilder" -> new StringBuilder(text);
            case "LocalDate" -> day(text);
            case "char[]" -> text.toCharArray();
            case "byte[]" -> text.getBytes(StandardCharsets.UTF_8);
            case "char", "Character" -> onlyLetter(text);
            case "int", "Integer" -> (int) onlyLetter(text);
            default -> throw unfit();
        };
    }

    private LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeException noSuchDay) {
            throw unfit();
        }
    }

    private char onlyLetter(String text) {
        if (text.length() != 1) {
            throw unfit();
        }
        return text.charAt(0);
    }

    private Object holdList(List<?> values) {
        if (raw == IntStream.class) {
            return Arrays.stream((int[]) of(int[].class, Map.of()).hold(values));
        } else if (raw == LongStream.class) {
            return Arrays.stream((long[]) of(long[].class, Map.of()).hold(values));
        } else if (raw == DoubleStream.class) {
            return Arrays.stream((double[]) of(double[].class, Map.of()).hold(values));
        }
        List<Object> items = new ArrayList<>(values.size());
        // A ragged list is arrays at every depth, if it is one at the top.
        for (Object value : values) {
            items.add((raw == Object[].class && value instanceof List ? this : item()).hold(value));
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) {
                Array.set(array, at, items.get(at));
            }
            return array;
        } else if (raw == Stream.class || raw == Iterator.class) {
            return raw == Stream.class ? items.stream() : items.iterator();
        }
        Collection<Object> collection = COLLECTIONS.stream().map(Supplier::get).filter(raw::isInstance).findFirst()
                .orElseThrow(this::unfit);
        collection.addAll(items);
        // A set that drops or sorts items would be doing the answer's work.
        if (!new ArrayList<>(collection).equals(items)) {
            throw unfit();
        }
        return collection;
    }
}
