/* Reads requests, and writes the numbers and characters of replies. */

typedef enum { INTEGER, REAL, STRING, LIST, FOREIGN } Tag;

/* The items of a string are its code points, or its bytes once it has been narrowed. */
typedef struct Value {
    Tag tag;
    size_t count;
    __int128 integer;
    double real;
    struct Value *first, *next;
} Value;

static bool is_sequence(const Value *value) { return value->tag == STRING || value->tag == LIST; }

static bool is_table(const Value *value) { return value->tag == LIST && value->first && is_sequence(value->first); }

static Value **add_item(Value *parent, Value **end, Value *item) {
    parent->count++;
    *end = item;
    return &item->next;
}

static Value *new_integer(__int128 integer) {
    Value *value = take(sizeof *value);
    *value = (Value){.tag = INTEGER, .integer = integer, .real = (double)integer};
    return value;
}

/* A byte that is not part of valid UTF-8 stands for itself. */
static uint32_t next_code_point(const char **at) {
    const unsigned char *bytes = (const unsigned char *)*at;
    int extra = bytes[0] >= 0xf5 ? 0 : bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : bytes[0] >= 0xc2;
    uint32_t code = bytes[0] & (0x3f >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            extra = 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    *at += 1 + extra;
    return extra ? code : bytes[0];
}

static int to_utf8(uint32_t code, char bytes[4]) {
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    bytes[0] = (char)(extra ? 0xff80 >> extra | code >> 6 * extra : code);
    for (int i = 1; i <= extra; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (extra - i) & 0x3f));
    return 1 + extra;
}

static uint32_t parse_escape(const char **at) {
    static const char letters[] = "\"\\bfnrt", meanings[] = "\"\\\b\f\n\r\t";
    const char *letter = *at + 1;
    *at += *letter == 'u' ? 6 : 2;
    if (*letter == 'u')
        return strtoul((char[]){letter[3], letter[4], 0}, NULL, 16);
    return meanings[strchr(letters, *letter) - letters];
}

static void parse_number(const char **at, Value *value) {
    enum { MOST_DIGITS = 38 };
    const char *first = *at + (**at == '-'), *digit = first;
    for (; *digit >= '0' && *digit <= '9' && digit - first < MOST_DIGITS; digit++)
        value->integer = value->integer * 10 + (**at == '-' ? '0' - *digit : *digit - '0');
    if (*digit == '.' || isalnum((unsigned char)*digit)) {
        *value = (Value){.tag = REAL, .real = strtod(*at, (char **)at)};
    } else {
        value->real = (double)value->integer;
        *at = digit;
    }
}

/* caddie writes valid JSON with no gaps, and with `\u` only for control characters. An object is kept as its keys and
 * values in turn, which no C type takes. */
static Value *parse(const char **at) {
    Value *value = new_integer(0), **end = &value->first;
    char first = **at;
    if (first == '"') {
        value->tag = STRING;
        for (++*at; **at != '"';)
            end = add_item(value, end, new_integer(**at == '\\' ? parse_escape(at) : next_code_point(at)));
        ++*at;
    } else if (first == '[' || first == '{') {
        value->tag = first == '[' ? LIST : FOREIGN;
        for (++*at; **at != ']' && **at != '}'; *at += **at == ',' || **at == ':')
            end = add_item(value, end, parse(at));
        ++*at;
    } else if (islower(first)) {
        *value = (Value){.tag = first == 'n' ? FOREIGN : INTEGER, .integer = first == 't', .real = first == 't'};
        *at += first == 'f' ? 5 : 4;
    } else {
        parse_number(at, value);
    }
    return value;
}

static void put_integer(Text *text, unsigned __int128 magnitude) {
    if (magnitude > 9)
        put_integer(text, magnitude / 10);
    append(text, &"0123456789"[magnitude % 10], 1);
}

static void put_signed(Text *text, __int128 integer) {
    put(text, integer < 0 ? "-" : "");
    put_integer(text, integer < 0 ? -(unsigned __int128)integer : (unsigned __int128)integer);
}

/* With the fewest digits that give back a number of `size` bytes. */
static void put_real(Text *text, double real, size_t size) {
    char digits[40];
    if (!isfinite(real)) {
        format(text, "{\"$\":\"%s\"}", isnan(real) ? "NaN" : real < 0 ? "-Infinity" : "Infinity");
        return;
    }
    for (int precision = size == sizeof(float) && fabs(real) < 1e6 ? 6 : 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, real);
        if ((size == sizeof(float) ? strtof(digits, NULL) : strtod(digits, NULL)) == real)
            break;
    }
    format(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void put_character(Text *text, uint32_t code) {
    char bytes[4];
    if (code < ' ' || code == '"' || code == '\\')
        format(text, "\\u%04x", code);
    else
        append(text, bytes, to_utf8(code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? 0xfffd : code, bytes));
}
