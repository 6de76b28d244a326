/* Calls a golfed C function as caddie asks.
 *
 * One file plays three parts:
 *   - `driver SOURCE CC FLAG...` finds the functions in the source, and links them with `driver.o` into `main`;
 *   - the glue that it writes includes this file, so that the compiler itself tells the functions' types;
 *   - `main SOURCE` works out the layouts that those types allow, and serves calls.
 */

/* A class, the bytes of one element and the number of stars fit in one constant, for `_Generic` to choose. */
enum caddie_class { CADDIE_OTHER, CADDIE_VOID, CADDIE_SIGNED, CADDIE_UNSIGNED, CADDIE_REAL };
enum { CADDIE_SIZE = 8, CADDIE_STAR = 512, CADDIE_ROWS = 2048 };

/* In an old-style definition a `float` arrives as a `double`. */
enum caddie_style { CADDIE_PROTOTYPE, CADDIE_OLD_STYLE };

void caddie_describe(void);
void caddie_function(const char *name, void (*address)(void), enum caddie_style style, void (*twin)(void));
void caddie_result(int type);
void caddie_parameter(int type, long row_bytes);

#ifdef CADDIE_GLUE

#define CADDIE_CODE(T, class, stars) ((class) + sizeof(T) * CADDIE_SIZE + (stars) * CADDIE_STAR)
#define CADDIE_FORMS(T, class)                                                                                         \
    T *: CADDIE_CODE(T, class, 0), T **: CADDIE_CODE(T, class, 1), T ***: CADDIE_CODE(T, class, 2),                    \
    T ****: CADDIE_CODE(T, class, 3), T (**)[]: CADDIE_CODE(T, class, 1) + CADDIE_ROWS
#define CADDIE_FAMILY(T, class) CADDIE_FORMS(T, class), CADDIE_FORMS(const T, class)
#define CADDIE_INTEGERS(T) CADDIE_FAMILY(signed T, CADDIE_SIGNED), CADDIE_FAMILY(unsigned T, CADDIE_UNSIGNED)
/* Through a pointer, as `void` has no values. A `void *` counts as an integer that may hold a pointer. */
#define CADDIE_TYPE(value)                                                                                             \
    _Generic((__typeof__(value) *)0, CADDIE_FAMILY(char, CADDIE_SIGNED), CADDIE_INTEGERS(char),                        \
             CADDIE_INTEGERS(short), CADDIE_INTEGERS(int), CADDIE_INTEGERS(long), CADDIE_INTEGERS(long long),          \
             CADDIE_INTEGERS(__int128), CADDIE_FAMILY(_Bool, CADDIE_UNSIGNED), CADDIE_FAMILY(float, CADDIE_REAL),      \
             CADDIE_FAMILY(double, CADDIE_REAL), CADDIE_FAMILY(long double, CADDIE_REAL), void *: CADDIE_VOID,         \
             void **: CADDIE_CODE(long, CADDIE_SIGNED, 0), void ***: CADDIE_CODE(char, CADDIE_SIGNED, 2),              \
             default: CADDIE_OTHER)
#define CADDIE_PARAMETER(name)                                                                                         \
    caddie_parameter(CADDIE_TYPE(name), sizeof *__builtin_choose_expr(CADDIE_TYPE(name) >= CADDIE_ROWS, name, ""))

#else

#include <ctype.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#define IS_X86_64 true
#else
#define IS_X86_64 false
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAX_FUNCTIONS = 256, MAX_PARAMETERS = 64, MAX_PASSED = 12, MAX_ENTRIES = 64, MAX_ITEMS = 1000000 };

/* ---- Memory. Nothing here uses `malloc`: answers count on getting fresh zeros from it. ---- */

static _Noreturn void give_up(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    _exit(1);
}

static void *map(void *near, size_t size) {
    void *pages = mmap(near, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        give_up("out of memory");
    return pages;
}

/* Bytes that grow, and end with a zero. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

static void append(Text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        size_t capacity = 2 * (text->length + length) + 4096;
        char *grown = map(NULL, capacity);
        if (text->bytes) {
            memcpy(grown, text->bytes, text->length);
            munmap(text->bytes, text->capacity);
        }
        text->bytes = grown;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = 0;
}

static void put(Text *text, const char *string) { append(text, string, strlen(string)); }

__attribute__((format(printf, 2, 3))) static void format(Text *text, const char *pattern, ...) {
    char line[1024];
    va_list values;
    va_start(values, pattern);
    vsnprintf(line, sizeof line, pattern, values);
    va_end(values);
    put(text, line);
}

static Text read_file(const char *name) {
    Text text = {0};
    char block[4096];
    int file = open(name, O_RDONLY);
    put(&text, "");
    for (ssize_t got; (got = read(file, block, sizeof block)) > 0;)
        append(&text, block, got);
    close(file);
    return text;
}

static bool write_all(int file, const Text *text) {
    for (size_t done = 0; done < text->length;) {
        ssize_t wrote = write(file, text->bytes + done, text->length - done);
        if (wrote < 0)
            return false;
        done += wrote;
    }
    return true;
}

/* What one request needs. It lies below 2 GB, so that its addresses survive in an `int`. */
static struct {
    char *start;
    size_t used, size;
} arena;

enum { ARGUMENT_ROOM = 64 << 10, BUFFER_ROOM = 8 << 20 };

static void renew_arena(size_t request_length) {
    size_t size = 256 * request_length + MAX_PASSED * ARGUMENT_ROOM + 2 * BUFFER_ROOM;
    /* Clearing a few arguments is much quicker than getting fresh pages. */
    if (size <= arena.size && arena.used <= 4 * ARGUMENT_ROOM) {
        memset(arena.start, 0, arena.used + 4096);
    } else {
        if (arena.start)
            munmap(arena.start, arena.size);
        arena.size = size;
        arena.start = map((void *)0x50000000, size);
    }
    arena.used = 0;
}

/* Zeroed, with some zeros before it too. */
static void *take(size_t size) {
    size_t start = (arena.used + 31) / 16 * 16;
    if (size > arena.size || start > arena.size - size)
        give_up("the arguments do not fit in memory");
    arena.used = start + size;
    return arena.start + start;
}

/* ---- JSON ---- */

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
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    char letter = (*at)[1], digits[5] = {0};
    *at += 2;
    if (letter != 'u')
        return strchr(letters, letter) ? controls[strchr(letters, letter) - letters] : letter;
    memcpy(digits, *at, 4);
    *at += 4;
    uint32_t code = strtoul(digits, NULL, 16);
    return code >> 10 == 0xd800 >> 10 && **at == '\\' ? 0x10000 + ((code & 0x3ff) << 10) + (parse_escape(at) & 0x3ff)
                                                      : code;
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

static void skip_separators(const char **at) {
    while (**at == ',' || **at == ':' || **at == ' ' || **at == '\n')
        ++*at;
}

/* caddie writes only valid JSON. An object is kept as its keys and values in turn, which no C type takes. */
static Value *parse(const char **at) {
    Value *value = new_integer(0), **end = &value->first;
    skip_separators(at);
    char first = **at;
    if (first == '"') {
        value->tag = STRING;
        for (++*at; **at != '"';)
            end = add_item(value, end, new_integer(**at == '\\' ? parse_escape(at) : next_code_point(at)));
        ++*at;
    } else if (first == '[' || first == '{') {
        value->tag = first == '[' ? LIST : FOREIGN;
        for (++*at; skip_separators(at), **at != ']' && **at != '}';)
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

/* ---- What the cases hold, from kinds.json ---- */

typedef enum { INTS, LONGS, BIGS, FLOATS, CHARACTERS, ANYTHING } Leaf;

/* A text is a list of characters, and so has rank 1. */
typedef struct {
    Leaf leaf;
    int rank;
} Kind;

static struct {
    Kind given[MAX_PASSED], result;
    int count;
    /* Among the arguments as they are given. */
    int sequences, lists, texts, usual_sizes;
    /* Among all the kinds in which they may be offered. */
    int most_sizes, text_tables, tables;
} cases;

static Kind to_kind(const Value *name) {
    static const struct {
        const char *start;
        Kind kind;
    } names[] = {{"lo", {LONGS, 0}},      {"bi", {BIGS, 0}},       {"fl", {FLOATS, 0}},
                 {"ch", {CHARACTERS, 0}}, {"te", {CHARACTERS, 1}}, {"an", {ANYTHING, 0}}};
    int brackets = 0;
    const Value *letter = name->first;
    for (; letter && letter->integer == '['; letter = letter->next)
        brackets++;
    for (size_t i = 0; letter && i < COUNT(names); i++)
        if (letter->integer == names[i].start[0] && letter->next->integer == names[i].start[1])
            return (Kind){names[i].kind.leaf, names[i].kind.rank + brackets};
    return (Kind){INTS, brackets};
}

static void note_argument(const Value *kinds) {
    Kind given = to_kind(kinds->first);
    bool is_text = given.leaf == CHARACTERS;
    int most_rank = 0;
    cases.given[cases.count++] = given;
    cases.sequences += given.rank > 0;
    cases.lists += given.rank > 0 && !is_text;
    cases.texts += given.rank > 0 && is_text;
    cases.usual_sizes += given.rank > 0 ? given.rank - is_text : 0;
    for (const Value *name = kinds->first; name; name = name->next) {
        Kind kind = to_kind(name);
        /* The digits of a list's numbers are not what an answer takes two sides for. */
        if (!is_text && given.rank && kind.rank > given.rank)
            continue;
        most_rank = kind.rank > most_rank ? kind.rank : most_rank;
        cases.tables += kind.rank > 1;
        cases.text_tables += kind.rank > 1 && kind.leaf == CHARACTERS;
    }
    cases.most_sizes += most_rank > 2 ? 2 : most_rank;
}

static void read_kinds(void) {
    Text file = read_file("kinds.json");
    const char *at = file.bytes;
    renew_arena(file.length);
    for (const Value *key = parse(&at)->first; key; key = key->next->next) {
        if (key->first->integer == 'r')
            cases.result = to_kind(key->next);
        if (key->first->integer == 'a')
            for (const Value *kinds = key->next->first; kinds && cases.count < MAX_PASSED; kinds = kinds->next)
                note_argument(kinds);
    }
}

/* ---- Building: tokens ---- */

typedef struct {
    const char *start;
    int length;
} Token;

static bool is_letter(char byte) { return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte & 0x80; }

static bool is_name(Token token) { return token.length && is_letter(*token.start) && !isdigit(*token.start & 0xff); }

static bool same(Token a, Token b) { return a.length == b.length && !memcmp(a.start, b.start, a.length); }

static bool is(Token token, const char *word) { return same(token, (Token){word, (int)strlen(word)}); }

/* `words` are set apart by spaces. */
static bool is_among(Token token, const char *words) {
    for (int length; (length = (int)strcspn(words, " ")); words += length + (words[length] == ' '))
        if (same(token, (Token){words, length}))
            return true;
    return false;
}

/* A word, a literal or one other byte, a newline included. It is empty at the end. */
static Token token_at(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\f\v");
        if (!strncmp(at, "\\\n", 2))
            at += 2;
        else if (!strncmp(at, "//", 2))
            at += strcspn(at, "\n");
        else if (!strncmp(at, "/*", 2))
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, 0);
        else
            break;
    }
    const char *end = at + (*at != 0);
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at && *end != '\n')
            end += 1 + (*end == '\\' && end[1]);
        end += *end == *at;
    }
    while (is_letter(*at) && is_letter(*end))
        end++;
    return (Token){at, (int)(end - at)};
}

static Token after(Token token) { return token_at(token.start + token.length); }

static Token line_end(Token token) {
    while (token.length && !is(token, "\n"))
        token = after(token);
    return token;
}

static int nesting(Token token) { return is_among(token, "( [ {") - is_among(token, ") ] }"); }

static Token closing(Token token) {
    for (int depth = 0; token.length && (depth += nesting(token)) > 0;)
        token = after(token);
    return token;
}

static int occurrences(Token name, const char *start, const char *end) {
    int count = 0;
    for (Token token = token_at(start); token.length && token.start < end; token = after(token))
        count += same(token, name);
    return count;
}

static bool mentions(const char *source, const char *words) {
    for (Token token = token_at(source); token.length; token = after(token))
        if (is_among(token, words))
            return true;
    return false;
}

/* ---- Building: a macro that nothing uses is the answer, and gets a function around it ---- */

#define WRAPPER "caddie_macro_"

/* In the order in which they are tried. */
typedef enum { TYPED_VALUE, INTEGER_VALUE, STATEMENT, LEFT_OUT } MacroUse;

/* How often the body goes through a parameter as a pointer, as in `*a`, `a[i]` or `a[i][j]`. */
static int stars_used(Token name, Token body) {
    int most = 0, stars = 0;
    bool follows_operand = false;
    for (Token token = body; token.length && !is(token, "\n"); token = after(token)) {
        if (same(token, name)) {
            for (Token next = after(token); is(next, "["); next = after(closing(next)))
                stars++;
            most = stars > most ? stars : most;
        }
        if (is(token, "*") && !follows_operand)
            stars++;
        else if (!is_among(token, "+ - ("))
            stars = 0;
        follows_operand = is_letter(*token.start) || strchr(")]'", *token.start);
    }
    return most;
}

/* That of the widest argument among the sequences, or among the rest for a parameter without stars. */
static const char *macro_type(int stars, MacroUse use) {
    static const char *const types[] = {"int", "long", "long", "double", "char", "int"};
    Leaf widest = INTS;
    for (int i = 0; i < cases.count; i++) {
        Kind kind = cases.given[i];
        bool counts = stars ? kind.rank > 0 : kind.leaf < CHARACTERS;
        if (counts && kind.leaf > widest)
            widest = kind.leaf;
    }
    if (stars && !cases.sequences)
        return "char";
    return !stars && use == INTEGER_VALUE && widest == FLOATS ? "long" : types[widest];
}

static void wrap_macro(Text *unit, Token name, MacroUse use) {
    Token open = after(name), close = closing(open);
    Text parameters = {0}, call = {0}, sample = {0};
    put(&parameters, "");
    format(&call, "%.*s(", name.length, name.start);
    put(&sample, call.bytes);
    int number = 0;
    for (Token token = open; token.start < close.start; token = after(token)) {
        if (!is_name(token))
            continue;
        int stars = stars_used(token, after(close));
        const char *comma = number++ ? "," : "", *type = macro_type(stars, use);
        /* A statement can only leave its result in a variable. */
        int by_address = use == STATEMENT && !cases.sequences && !stars;
        format(unit, "extern %s %.*s caddie_%.*s_%d;\n", type, stars, "***", name.length, name.start, number);
        format(&sample, "%s caddie_%.*s_%d", comma, name.length, name.start, number);
        format(&parameters, "%s %s %.*s caddie_%d", comma, type, stars + by_address, "***", number);
        format(&call, "%s (%.*s caddie_%d)", comma, by_address, "*", number);
    }
    if (use == TYPED_VALUE)
        format(unit, "__typeof__((0, %s)))", sample.bytes);
    format(unit, " " WRAPPER "%.*s(%s) {", name.length, name.start, parameters.bytes);
    format(unit, " %s %s); }\n", use == STATEMENT ? "" : "return", call.bytes);
}

static void wrap_macros(Text *unit, const Text *source, MacroUse use) {
    const char *end = source->bytes + source->length;
    int wrapped = 0;
    for (Token line = token_at(source->bytes); line.length && wrapped < MAX_FUNCTIONS; line = after(line_end(line))) {
        Token name = after(after(line));
        if (!is(line, "#") || !is(after(line), "define") || name.start[name.length] != '(')
            continue;
        wrapped++;
        if (!occurrences(name, source->bytes, line.start) && !occurrences(name, line_end(line).start, end))
            wrap_macro(unit, name, use);
    }
}

/* ---- Building: the functions of the preprocessed source ---- */

typedef struct {
    /* `type` is the word before the name, if there is one. */
    Token type, name, parameters[MAX_PARAMETERS];
    int count;
    enum caddie_style style;
    /* From the `(` of its parameters to its `{`, and on to its `}`. */
    const char *head, *body, *end;
} Definition;

/* The same text, with spaces for its line ends and for all that is not the answer's own code. */
static Text own_code(const Text *preprocessed) {
    Text code = {0};
    bool is_own = true;
    put(&code, preprocessed->bytes);
    for (char *line = code.bytes, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*line == '#' && isdigit((unsigned char)line[2]))
            is_own = !strchr("/<", strchr(line, '"')[1]);
        if (*line == '#' || !is_own)
            memset(line, ' ', end - line);
        if (*end)
            *end++ = ' ';
    }
    return code;
}

/* A parameter's name is the last word before its brackets, or before the parameters that it has itself. */
static void find_parameters(Definition *definition, Token open, Token close) {
    Token name = {0};
    definition->style = CADDIE_OLD_STYLE;
    for (Token last = open, token = after(open); token.start <= close.start; last = token, token = after(token)) {
        if (is(token, "[") || (is(token, "(") && is(last, ")"))) {
            token = closing(token);
        } else if (is_name(token)) {
            name = token;
            if (!is_among(last, "( ,"))
                definition->style = CADDIE_PROTOTYPE;
        } else if (is(token, ",") || token.start == close.start) {
            if (name.length && !is(name, "void") && definition->count < MAX_PARAMETERS)
                definition->parameters[definition->count++] = name;
            name = (Token){0};
        }
    }
}

static int find_definitions(const char *code, Definition *found) {
    static const char *const operators = "__attribute__ __attribute typeof __typeof __typeof__ _Alignas asm __asm__";
    int count = 0;
    for (Token last = {0}, token = token_at(code); token.length; last = token, token = after(closing(token))) {
        Token open = after(token);
        if (!is_name(token) || !is(open, "(") || is_among(token, operators))
            continue;
        Token close = closing(open), body = after(close);
        if (!is(body, "{") && (!is_name(body) || is_among(body, "__attribute__ __attribute asm __asm__")))
            continue;
        while (body.length && !is(body, "{"))
            body = after(body);
        if (count == MAX_FUNCTIONS)
            give_up("the source defines more than 256 functions");
        found[count] = (Definition){.type = last, .name = token, .head = open.start, .body = body.start};
        found[count].end = closing(body).start;
        find_parameters(&found[count++], open, close);
        token = body;
    }
    return count;
}

static bool uses(const Definition *user, Token name) {
    for (int i = 0; i < user->count; i++)
        if (same(user->parameters[i], name))
            return false;
    return occurrences(name, user->body, user->end) > 0;
}

/* A helper is reached from a function that it does not reach in turn. */
static void find_helpers(const Definition *definitions, int count, bool *is_helper) {
    static bool reaches[MAX_FUNCTIONS][MAX_FUNCTIONS];
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            reaches[from][to] = uses(&definitions[from], definitions[to].name);
    for (int via = 0; via < count; via++)
        for (int from = 0; from < count; from++)
            for (int to = 0; to < count; to++)
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            is_helper[to] |= reaches[from][to] && !reaches[to][from];
}

/* A twin has the head of a function, and a body that reports the types in it. */
static void write_twin(Text *glue, const Definition *definition, int number) {
    Token name = definition->name;
    format(glue, "static __typeof__(%.*s) *const caddie_answer_%d = %.*s;\n", name.length, name.start, number,
           name.length, name.start);
    format(glue, "static void caddie_twin_%d", number);
    append(glue, definition->head, definition->body - definition->head);
    format(glue, "{ caddie_result(CADDIE_TYPE(caddie_answer_%d(", number);
    for (int i = 0; i < definition->count; i++)
        format(glue, "%s%.*s", i ? "," : "", definition->parameters[i].length, definition->parameters[i].start);
    put(glue, ")));");
    for (int i = 0; i < definition->count; i++)
        format(glue, " CADDIE_PARAMETER(%.*s);", definition->parameters[i].length, definition->parameters[i].start);
    put(glue, " }\n");
}

/* A float that a last assignment leaves in its register was the result under the gcc that most answers were written
 * for. Newer ones overwrite it on the way out, unless it is returned. */
static Text keep_last_floats(const Text *preprocessed, const Text *code, const Definition *definitions, int count) {
    Text kept = {0};
    size_t done = 0;
    for (const Definition *it = definitions; IS_X86_64 && it < definitions + count; it++) {
        if (is_among(it->type, "float double")) {
            append(&kept, preprocessed->bytes + done, it->end - code->bytes - done);
            done = it->end - code->bytes;
            format(&kept, "{ %.*s caddie_last; __asm__ volatile(\"\" : \"=Yz\"(caddie_last)); return caddie_last; }",
                   it->type.length, it->type.start);
        }
    }
    put(&kept, preprocessed->bytes + done);
    return kept;
}

static Text with_glue(const Text *preprocessed) {
    static Definition definitions[MAX_FUNCTIONS];
    bool is_helper[MAX_FUNCTIONS] = {0};
    Text code = own_code(preprocessed), list = {0};
    int count = find_definitions(code.bytes, definitions);
    find_helpers(definitions, count, is_helper);
    Text glue = keep_last_floats(preprocessed, &code, definitions, count);
    put(&glue, "\n#define CADDIE_GLUE\n#include \"" __FILE__ "\"\n");
    put(&list, "void caddie_describe(void) {\n");
    for (int i = count - 1; i >= 0; i--) {
        if (is_helper[i])
            continue;
        Token name = definitions[i].name;
        int prefix = strncmp(name.start, WRAPPER, strlen(WRAPPER)) ? 0 : (int)strlen(WRAPPER);
        write_twin(&glue, &definitions[i], i);
        format(&list, "caddie_function(\"%.*s\", ", name.length - prefix, name.start + prefix);
        format(&list, "(void (*)(void))caddie_answer_%d, %d, ", i, definitions[i].style);
        format(&list, "(void (*)(void))caddie_twin_%d);\n", i);
    }
    put(&glue, list.bytes);
    put(&glue, "}\n");
    return glue;
}

/* ---- Building: the compiler ---- */

typedef enum { SILENT, ALOUD } Voice;

/* Runs the compiler with its flags, and then `more`. Both lists end with a null. */
static bool compile(char **compiler, Voice voice, const char **more) {
    const char *words[256] = {0};
    size_t count = 0;
    while (*compiler && count < COUNT(words) / 2)
        words[count++] = *compiler++;
    while (*more)
        words[count++] = *more++;
    int status = 1;
    pid_t child = fork();
    if (child == 0) {
        if (voice == SILENT)
            dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execvp(words[0], (char **)words);
        give_up("the compiler cannot be started");
    }
    waitpid(child, &status, 0);
    return status == 0;
}

static void write_file(const char *name, const Text *text) {
    int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    if (!write_all(file, text))
        give_up("the glue cannot be written");
    close(file);
}

static bool link_unit(char **compiler, const Text *unit, Voice voice) {
    write_file("unit.c", unit);
    bool is_linked = compile(compiler, voice, (const char *[]){"-E", "unit.c", "-o", "glue.c", NULL});
    if (is_linked) {
        Text preprocessed = read_file("glue.c"), glue = with_glue(&preprocessed);
        write_file("glue.c", &glue);
        is_linked = compile(compiler, voice, (const char *[]){"glue.c", "driver.o", "-o", "main", "-lm", NULL});
    }
    unlink("unit.c");
    unlink("glue.c");
    return is_linked;
}

static int build(const char *name, char **compiler) {
    Text source = read_file(name), unit = {0};
    format(&unit, "#include \"%s\"\n", name);
    size_t bare = unit.length;
    for (MacroUse use = TYPED_VALUE; use <= LEFT_OUT; use++) {
        unit.length = bare;
        if (use != LEFT_OUT)
            wrap_macros(&unit, &source, use);
        if (link_unit(compiler, &unit, SILENT))
            return 0;
        if (unit.length == bare)
            break;
    }
    /* The untouched source gives the clearest message, unless it is the linker that objects. */
    if (compile(compiler, ALOUD, (const char *[]){"-fsyntax-only", name, NULL}))
        link_unit(compiler, &unit, ALOUD);
    return 1;
}

/* ---- Serving: the functions and their types ---- */

typedef struct {
    enum caddie_class class;
    size_t size;
    int stars;
    /* For `int a[][9]`. It is 0 where the rows are as long as the caller says. */
    size_t row_bytes;
} Type;

typedef struct {
    const char *name;
    void (*address)(void);
    enum caddie_style style;
    Type result, parameters[MAX_PARAMETERS];
    int count;
} Function;

static const Type TEXT = {CADDIE_SIGNED, 1, 1, 0}, NUMBERS = {CADDIE_SIGNED, sizeof(int), 1, 0};

static Function *described;

static bool is_integer(Type type) {
    return !type.stars && (type.class == CADDIE_SIGNED || type.class == CADDIE_UNSIGNED);
}

static bool can_hold_pointer(Type type) { return is_integer(type) && (type.size == 4 || type.size == 8); }

static Type pointee(Type type) { return (Type){type.class, type.size, type.stars - 1, 0}; }

static size_t bytes_of(Type type) { return type.stars ? sizeof(void *) : type.size; }

static Type to_type(int code) {
    return (Type){code % CADDIE_SIZE, code % CADDIE_STAR / CADDIE_SIZE, code % CADDIE_ROWS / CADDIE_STAR, 0};
}

void caddie_result(int type) { described->result = to_type(type); }

void caddie_parameter(int type, long row_bytes) {
    Type *parameter = &described->parameters[described->count++];
    *parameter = to_type(type);
    parameter->row_bytes = type >= CADDIE_ROWS ? row_bytes : 0;
}

/* A number or a pointer, as any type holds it in memory. */
typedef union {
    int8_t byte;
    int16_t half;
    int32_t word;
    int64_t whole;
    __int128 twice;
    float single;
    double real;
    long double extended;
    char *pointer;
} Cell;

/* On x86-64 and AArch64, integers and floats travel in two separate rows of registers and then on the stack, and a
 * function ignores what it does not take. So one call with all of them serves every signature. */
typedef struct {
    long words[16];
    Cell reals[8];
    size_t word_count, real_count;
} Registers;

#define FOUR(row, at, field) row[at] field, row[at + 1] field, row[at + 2] field, row[at + 3] field
#define FOUR_OF(T) T, T, T, T
#define CALL(T, address, r)                                                                                            \
    ((T(*)(FOUR_OF(double), FOUR_OF(double), FOUR_OF(long), FOUR_OF(long), FOUR_OF(long), FOUR_OF(long)))(address))(   \
        FOUR(r->reals, 0, .real), FOUR(r->reals, 4, .real), FOUR(r->words, 0, ), FOUR(r->words, 4, ),                  \
        FOUR(r->words, 8, ), FOUR(r->words, 12, ))

static Cell invoke(void (*address)(void), Type result, const Registers *registers) {
    /* Parameters beyond the sixteenth lie in the caller's frame, and an answer may use them as variables. */
    volatile char *margin = __builtin_alloca(MAX_PARAMETERS * sizeof(long));
    margin[0] = 0;
    if (result.class != CADDIE_REAL || result.stars)
        return (Cell){.twice = CALL(__int128, address, registers)};
    if (result.size > sizeof(double))
        return (Cell){.extended = CALL(long double, address, registers)};
    return (Cell){.real = CALL(double, address, registers)};
}

/* ---- Serving: the layouts that a function's types allow ---- */

/* What a parameter is given. Those after the last with a role are spare, and serve the answer as variables. */
typedef enum { INPUT, HELD_INPUT, SIZE, END, BUFFER, STORED_SIZE, ROLES } Role;
static const char *const ROLE_NAMES[] = {"input", "address", "size", "end", "buffer", "&size"};

/* How the arguments are laid out, beyond what the types say. */
enum { OTHER_WIDTH = 1, WIDTH_FIRST = 2, MINUS_ENDED = 4, IN_LINES = 8, ON_STDIN = 16, HABITS = 32 };
static const char *const HABIT_NAMES[] = {"text of the other width", "width first", "lists ended by -1",
                                          "rows ended by newlines", "input on stdin"};

typedef enum { FROM_RETURN, FROM_BUFFER, FROM_INPUT } Origin;

/* C's results do not know their own length. */
typedef enum {
    SINGLE,
    RETURNED,
    STORED,
    LIKE_LIST,
    LIKE_NUMBER,
    TO_ZERO,
    WRITTEN,
    TO_MINUS,
    PAIR,
    TURNED,
    EXTENTS
} Extent;
static const char *const EXTENT_NAMES[] = {"",
                                           "the result's length returned",
                                           "the result's length stored",
                                           "a result of the input's size",
                                           "a result as long as the input says",
                                           "a result ended by 0",
                                           "a result as long as was written",
                                           "a result ended by -1",
                                           "a result of two items",
                                           "a result with the input's sides swapped"};

typedef struct {
    Origin origin;
    Extent extent;
    Type type;
    Kind kind;
    const char *note;
} Reading;

typedef struct {
    const Function *function;
    Role roles[MAX_PASSED];
    int count, least, most, habits;
    Reading reading;
    /* The lower, the likelier. */
    int cost;
} Entry;

static Entry entries[MAX_ENTRIES];
static int entry_count;
static bool source_reads_stdin, source_handles_text, source_allocates;

static int count_role(const Entry *entry, Role role) {
    int count = 0;
    for (int i = 0; i < entry->count; i++)
        count += entry->roles[i] == role;
    return count;
}

static int find_role(const Entry *entry, Role role) {
    int at = 0;
    while (at < entry->count && entry->roles[at] != role)
        at++;
    return at;
}

/* The first parameter that is declared as a pointer and takes an argument, or else `count`. */
static int first_pointer(const Entry *entry) {
    int at = 0;
    while (at < entry->count && (entry->roles[at] != INPUT || !entry->function->parameters[at].stars))
        at++;
    return at;
}

static bool is_counted(const Entry *entry) {
    return count_role(entry, SIZE) || count_role(entry, END) ||
           (count_role(entry, STORED_SIZE) && entry->reading.origin == FROM_INPUT);
}

static void offer(Entry entry, Reading reading, int cost) {
    entry.reading = reading;
    entry.cost += cost;
    int at = entry_count < MAX_ENTRIES ? entry_count++ : MAX_ENTRIES;
    for (; at > 0 && entries[at - 1].cost > entry.cost; at--)
        if (at < MAX_ENTRIES)
            entries[at] = entries[at - 1];
    if (at < MAX_ENTRIES)
        entries[at] = entry;
}

static bool extent_applies(const Entry *entry, Reading reading, Extent extent) {
    Type returned = entry->function->result;
    bool is_grid = reading.kind.rank > 1 && reading.kind.leaf != CHARACTERS;
    if (count_role(entry, STORED_SIZE) || extent == STORED)
        return count_role(entry, STORED_SIZE) && extent == STORED && !is_grid;
    if (extent == RETURNED)
        return reading.origin != FROM_RETURN && returned.class >= CADDIE_SIGNED && !is_grid;
    if (extent == TURNED)
        return is_grid && cases.tables;
    if (reading.origin == FROM_INPUT)
        return reading.kind.leaf != CHARACTERS && !is_grid &&
               extent == (entry->habits & MINUS_ENDED ? TO_MINUS : TO_ZERO);
    if (extent == LIKE_LIST || extent == LIKE_NUMBER)
        return extent == LIKE_LIST ? cases.sequences > 0 : cases.sequences < cases.count;
    if (is_grid || (extent == TO_ZERO && reading.kind.rank > 1))
        return !is_grid;
    return reading.kind.leaf != CHARACTERS && extent != (reading.origin == FROM_BUFFER ? PAIR : WRITTEN);
}

/* Every way to read a result through the pointer `type`. */
static void offer_pointer(const Entry *entry, Origin origin, Type type, const char *note, int cost) {
    Kind kind = cases.result;
    bool is_bytes = type.size == 1, is_plain = origin != FROM_INPUT && !count_role(entry, STORED_SIZE);
    bool wants_text = kind.leaf == CHARACTERS && type.class != CADDIE_REAL;
    if (is_plain && (is_bytes || wants_text)) {
        Reading text = {origin, TO_ZERO, type, {CHARACTERS, 1}, note};
        text.kind.rank += type.stars > 1 && kind.rank > wants_text;
        offer(*entry, text, cost);
        /* `int *` is shorter than `char *`, and does as well for passing bytes along. */
        text.type.size = 1;
        text.note = "a result in bytes";
        if (!is_bytes)
            offer(*entry, text, cost + 2);
    }
    if (is_plain && !kind.rank && !is_bytes)
        offer(*entry, (Reading){origin, SINGLE, type, kind, note}, cost);
    if (!kind.rank || kind.rank > 2 || (wants_text && kind.rank > type.stars))
        return;
    for (Extent extent = RETURNED; extent < EXTENTS; extent++) {
        Reading reading = {origin, extent, type, kind, is_bytes && !wants_text ? "a result of small numbers" : note};
        if (extent_applies(entry, reading, extent))
            offer(*entry, reading, cost + (extent >= TO_MINUS ? 3 : 0) + (is_bytes || wants_text ? 3 : 0));
    }
}

static void offer_returned(const Entry *entry) {
    Type type = entry->function->result;
    Kind kind = cases.result;
    if (type.stars) {
        offer_pointer(entry, FROM_RETURN, type, "", 0);
        return;
    }
    if (can_hold_pointer(type) && (kind.leaf >= CHARACTERS ? kind.rank || kind.leaf == ANYTHING : kind.leaf == BIGS))
        offer_pointer(entry, FROM_RETURN, TEXT, "an address returned", 1);
    else if (can_hold_pointer(type) && kind.rank && source_allocates)
        offer_pointer(entry, FROM_RETURN, NUMBERS, "an address returned", 4);
    if (count_role(entry, STORED_SIZE))
        return;
    Reading number = {FROM_RETURN, SINGLE, type, {INTS, 0}, ""};
    Reading character = {FROM_RETURN, SINGLE, type, {CHARACTERS, 0}, "a character's code returned"};
    if (is_integer(type) && kind.leaf == CHARACTERS && kind.rank < 2)
        offer(*entry, character, kind.rank * 4);
    offer(*entry, number, 0);
    if (type.class == CADDIE_SIGNED && type.size >= 4 && !kind.rank && kind.leaf == (type.size == 4 ? LONGS : BIGS)) {
        number.type.class = CADDIE_UNSIGNED;
        number.note = "an unsigned result";
        offer(*entry, number, 2);
    }
}

static bool are_all_pointers(const Entry *entry) {
    for (int i = 0; i < entry->count; i++)
        if (entry->roles[i] != INPUT || entry->function->parameters[i].stars != 1)
            return false;
    return true;
}

static void offer_readings(const Entry *entry) {
    const Type *types = entry->function->parameters;
    int buffers = count_role(entry, BUFFER);
    if (!buffers) {
        offer_returned(entry);
        if (first_pointer(entry) < entry->count)
            offer_pointer(entry, FROM_INPUT, types[first_pointer(entry)], "in place", 2);
        if (!cases.sequences && cases.result.rank == 1 && entry->count > 1 && are_all_pointers(entry))
            offer(*entry, (Reading){FROM_INPUT, SINGLE, *types, cases.result, "a result left in all its inputs"}, 1);
        return;
    }
    Type type = types[find_role(entry, BUFFER)];
    if (buffers > 1)
        offer(*entry, (Reading){FROM_BUFFER, SINGLE, type, cases.result, ""}, 0);
    else if (type.stars || cases.result.leaf == CHARACTERS)
        offer_pointer(entry, FROM_BUFFER, type.stars ? type : TEXT, "", type.stars ? 0 : 3);
}

static void offer_habits(Entry entry) {
    int sizes = count_role(&entry, SIZE), pointer = first_pointer(&entry), base = entry.cost;
    bool has_pointer = pointer < entry.count, is_held = count_role(&entry, HELD_INPUT);
    bool is_flat = is_held || (has_pointer && entry.function->parameters[pointer].stars == 1);
    bool is_wide = has_pointer && entry.function->parameters[pointer].size > 1;
    int possible = (cases.texts && (is_wide || is_held) ? OTHER_WIDTH : 0) | (cases.tables && sizes ? WIDTH_FIRST : 0) |
                   (cases.lists && has_pointer && !sizes && !count_role(&entry, END) ? MINUS_ENDED : 0) |
                   (cases.text_tables && is_flat ? IN_LINES : 0);
    for (int habits = 0; habits < HABITS; habits++) {
        entry.habits = habits;
        entry.cost = base + 2 * __builtin_popcount(habits) - !!(habits & WIDTH_FIRST) + 2 * !!(habits & MINUS_ENDED);
        if (!(habits & ~possible))
            offer_readings(&entry);
    }
}

/* Prices a complete row of roles by how far it is from the arguments as they are given. */
static void offer_roles(Entry entry) {
    int held = count_role(&entry, HELD_INPUT), sizes = count_role(&entry, SIZE) + count_role(&entry, END);
    int inputs = count_role(&entry, INPUT) + held, pointers = held;
    for (int i = 0; i < entry.count; i++)
        pointers += entry.roles[i] == INPUT && entry.function->parameters[i].stars;
    bool is_gathered = inputs == 1 && cases.count > 1 && pointers == 1;
    if ((inputs != cases.count && !is_gathered) || (sizes && !pointers))
        return;
    /* An address where a count belongs means billions of steps, so it is not tried without a reason. */
    if (held && pointers > cases.sequences && !source_handles_text)
        return;
    entry.least = entry.most = inputs;
    entry.cost += (is_gathered ? 6 : 0) + 3 * abs(pointers - cases.sequences) + held;
    entry.cost += sizes > cases.usual_sizes ? 2 * (sizes - cases.usual_sizes) : cases.usual_sizes - sizes;
    entry.cost += 2 * count_role(&entry, END) + count_role(&entry, STORED_SIZE);
    entry.cost += count_role(&entry, BUFFER) * (cases.result.rank ? 1 : 3);
    if (pointers >= cases.sequences || cases.texts)
        offer_habits(entry);
}

static bool role_fits(const Entry *entry, Role role) {
    Type type = entry->function->parameters[entry->count];
    int inputs = count_role(entry, INPUT) + count_role(entry, HELD_INPUT), buffers = count_role(entry, BUFFER);
    switch (role) {
    case INPUT:
        return inputs < cases.count && type.class != CADDIE_OTHER && (type.stars || type.size <= sizeof(long) ||
                                                                      type.class != CADDIE_REAL);
    case HELD_INPUT:
        return inputs < cases.count && can_hold_pointer(type) && count_role(entry, role) < 3;
    case SIZE:
        return is_integer(type) && count_role(entry, role) < cases.most_sizes && count_role(entry, role) < 4;
    case END:
        return type.stars == 1 && first_pointer(entry) == entry->count - 1 && entry->count > 0;
    case BUFFER:
        if (buffers)
            return buffers < 4 && type.stars == 1 && entry->roles[entry->count - 1] == BUFFER && cases.result.rank == 1;
        return type.stars || (can_hold_pointer(type) && cases.result.leaf == CHARACTERS);
    default:
        return type.stars == 1 && type.size > 1 && cases.result.rank && !count_role(entry, role);
    }
}

static void assign_roles(Entry entry) {
    /* Past a few parameters there are too many rows of roles, and so only the plain one goes on. */
    enum { MAX_WITH_CHOICE = 8 };
    offer_roles(entry);
    if (entry.count == entry.function->count || entry.count == MAX_PASSED)
        return;
    for (Role role = INPUT; role < (entry.count < MAX_WITH_CHOICE ? ROLES : HELD_INPUT); role++) {
        if (role_fits(&entry, role)) {
            Entry longer = entry;
            longer.roles[longer.count++] = role;
            assign_roles(longer);
        }
    }
}

void caddie_function(const char *name, void (*address)(void), enum caddie_style style, void (*twin)(void)) {
    described = map(NULL, sizeof *described);
    *described = (Function){.name = name, .address = address, .style = style};
    invoke(twin, NUMBERS, &(Registers){0});
    if (described->result.class == CADDIE_OTHER)
        return;
    Entry bare = {.function = described, .cost = strcmp(name, "f") != 0}, spread = bare, reader = bare;
    if (source_reads_stdin && cases.count) {
        reader.habits = ON_STDIN;
        reader.least = reader.most = cases.count;
        offer_readings(&reader);
    }
    assign_roles(bare);
    spread.least = cases.count + 1;
    spread.most = spread.count = described->count < MAX_PASSED ? described->count : MAX_PASSED;
    spread.cost += cases.count == 1 ? 3 : 5;
    bool may_spread = cases.count == 1 ? cases.sequences : cases.lists && first_pointer(&spread) == spread.count;
    if (may_spread && spread.most >= spread.least)
        offer_readings(&spread);
}

/* The glue replaces this. Without it the program is the builder. */
__attribute__((weak)) void caddie_describe(void) {}

/* ---- Serving: arguments ---- */

/* What stands past a counted list, where zero would hide an answer's mistake. It does no harm as an index. */
enum { PAST_THE_END = 37 };
/* Fills a buffer, to show how much of it is written. */
enum { UNWRITTEN = 0xa5, WATCHED_BYTES = 256 << 10 };
enum { BUFFER_ROWS = 1024, BUFFER_ROW_BYTES = 4096 };

typedef struct {
    Value *value;
    Type type;
    char *address;
} Argument;

typedef struct {
    const Entry *entry;
    Argument arguments[MAX_PASSED];
    int count;
    /* What each parameter was given, if that is an address. */
    char *addresses[MAX_PASSED];
    Cell returned;
} Call;

static sigjmp_buf escape;
static const char *unfit_cause;

static _Noreturn void unfit(const char *cause) {
    unfit_cause = cause;
    siglongjmp(escape, 1);
}

static Cell to_cell(const Value *value, Type type) {
    if (value->tag == STRING && value->count == 1 && is_integer(type))
        value = value->first;
    if (value->tag != INTEGER && value->tag != REAL)
        unfit("a parameter takes a number");
    if (type.class == CADDIE_REAL) {
        if (type.size == sizeof(float))
            return (Cell){.single = (float)value->real};
        return type.size == sizeof(double) ? (Cell){.real = value->real} : (Cell){.extended = value->real};
    }
    if (value->tag == REAL && !(fabs(value->real) < 1e15 && value->real == (long)value->real))
        unfit("a parameter takes an integer");
    __int128 integer = value->tag == REAL ? (long)value->real : value->integer;
    /* The bits of an unsigned number are all there in a signed one. */
    if (type.size < sizeof integer && (integer >> 8 * type.size > 0 || integer >> (8 * type.size - 1) < -1))
        unfit("an integer is too large for its parameter");
    return (Cell){.twice = integer};
}

static char *store(char *address, Type type, Cell cell) {
    memcpy(address, &cell, bytes_of(type));
    return address + bytes_of(type);
}

static bool has_text(const Value *value) { return value->tag == STRING || (value->first && has_text(value->first)); }

static void narrow(Value *value) {
    Value *items = value->first, **end = &value->first;
    if (value->tag != STRING) {
        for (; items; items = items->next)
            narrow(items);
        return;
    }
    for (value->count = 0; items; items = items->next) {
        char bytes[4];
        for (int i = 0, length = to_utf8((uint32_t)items->integer, bytes); i < length; i++)
            end = add_item(value, end, new_integer((unsigned char)bytes[i]));
    }
}

static size_t leaves(const Value *value) {
    size_t count = !is_sequence(value);
    for (const Value *item = value->first; item; item = item->next)
        count += leaves(item);
    return count;
}

static bool is_rectangle(const Value *table) {
    for (const Value *row = table->first; row; row = row->next)
        if (row->count != table->first->count || is_sequence(row) != is_sequence(table->first))
            return false;
    return true;
}

static bool is_in_lines(const Entry *entry, const Value *value) {
    return entry->habits & IN_LINES && is_table(value) && has_text(value);
}

static char *store_flat(const Entry *entry, char *address, const Value *value, Type type) {
    Type element = pointee(type);
    if (!is_sequence(value))
        return store(address, element, to_cell(value, element));
    bool has_lines = is_in_lines(entry, value);
    if (!type.row_bytes && !has_lines && !is_rectangle(value))
        unfit("rows of different lengths cannot be laid end to end");
    for (const Value *item = value->first; item; item = item->next) {
        if (type.row_bytes && (!is_sequence(item) || leaves(item) * type.size > type.row_bytes))
            unfit("a row does not fit the declared array");
        char *end = store_flat(entry, address, item, (Type){type.class, type.size, 1, 0});
        if (has_lines)
            end = store(end, element, (Cell){.twice = '\n'});
        address = type.row_bytes ? address + type.row_bytes : end;
    }
    return address;
}

/* Lays a value out behind the pointer `type`, with `room` to grow. */
static char *place(const Entry *entry, const Value *value, Type type, size_t room) {
    if (type.stars > 1) {
        bool has_rows = is_table(value) || (value->tag == LIST && !value->count);
        char **rows = take((value->count + 2) * sizeof *rows + room), **row = rows;
        if (!is_sequence(value))
            unfit("a parameter takes a list");
        if (!has_rows)
            *rows = place(entry, value, pointee(type), room);
        for (const Value *item = value->first; has_rows && item; item = item->next)
            *row++ = place(entry, item, pointee(type), 64);
        return (char *)rows;
    }
    if (!is_sequence(value) && type.size == 1)
        unfit("a parameter takes a text");
    size_t size = type.row_bytes ? (value->count + 1) * type.row_bytes : (leaves(value) + value->count + 1) * type.size;
    char *start = take(2 * size + room), *end = store_flat(entry, start, value, type);
    if (value->tag == LIST && !has_text(value)) {
        int last = entry->habits & MINUS_ENDED ? -1 : is_counted(entry) ? PAST_THE_END : 0;
        store(end, pointee(type), to_cell(new_integer(last), pointee(type)));
    }
    return start;
}

static Argument to_argument(const Entry *entry, Value *value, int parameter) {
    Type type = entry->function->parameters[parameter];
    if (entry->roles[parameter] == HELD_INPUT) {
        if (!is_sequence(value))
            unfit("a parameter takes the address of a list or a text");
        type = has_text(value) ? TEXT : NUMBERS;
        type.stars += is_table(value) && has_text(value) && !is_in_lines(entry, value);
    }
    if (!type.stars)
        return (Argument){value, type, NULL};
    if (has_text(value) && type.class == CADDIE_REAL)
        unfit("a parameter takes numbers");
    if (has_text(value) && entry->habits & OTHER_WIDTH)
        type.size = entry->roles[parameter] == HELD_INPUT ? sizeof(int) : 1;
    if (type.size == 1)
        narrow(value);
    /* A text may be built on, and a list may become the result. */
    bool may_grow = has_text(value) || cases.result.rank || cases.result.leaf >= CHARACTERS;
    return (Argument){value, type, place(entry, value, type, may_grow ? ARGUMENT_ROOM : ARGUMENT_ROOM / 16)};
}

/* The `wanted` sizes that an answer is most in need of, in the order of the arguments. */
static void choose_sizes(const Call *call, int wanted, size_t *sizes) {
    enum { FIRST_SIDE, SECOND_SIDE, SIDE_OF_TEXT, LENGTH_OF_TEXT, NEEDS };
    struct Size {
        size_t size;
        int need;
        bool is_chosen;
    } all[2 * MAX_PASSED];
    int count = 0;
    for (const Argument *argument = call->arguments; argument < call->arguments + call->count; argument++) {
        const Value *value = argument->value;
        if (!argument->address || !is_sequence(value))
            continue;
        size_t sides[2] = {value->count, value->first ? value->first->count : 0};
        bool has_sides = value->tag == LIST && (value->count ? is_table(value) && is_rectangle(value) : cases.tables);
        int first = has_sides && call->entry->habits & WIDTH_FIRST;
        all[count++] = (struct Size){sides[first], value->tag == STRING ? LENGTH_OF_TEXT : FIRST_SIDE, false};
        if (has_sides)
            all[count++] = (struct Size){sides[!first], has_text(value) ? SIDE_OF_TEXT : SECOND_SIDE, false};
    }
    if (count < wanted)
        unfit("the arguments have fewer sizes than are taken");
    for (int need = 0; need < NEEDS; need++)
        for (int i = 0; i < count && wanted; i++)
            if (all[i].need == need) {
                all[i].is_chosen = true;
                wanted--;
            }
    for (int i = 0; i < count; i++)
        if (all[i].is_chosen)
            *sizes++ = all[i].size;
}

static char *new_buffer(const Entry *entry, Type type) {
    char *buffer = take(BUFFER_ROOM / count_role(entry, BUFFER));
    if (type.stars > 1) {
        char *first = buffer + BUFFER_ROOM - BUFFER_ROWS * BUFFER_ROW_BYTES;
        for (int row = 0; row < BUFFER_ROWS; row++)
            ((char **)buffer)[row] = first + row * BUFFER_ROW_BYTES;
    } else if (entry->reading.extent == WRITTEN) {
        memset(buffer, UNWRITTEN, WATCHED_BYTES);
    }
    return buffer;
}

static void pass(Registers *registers, const Function *function, Type type, Cell cell) {
    if (type.class == CADDIE_REAL && !type.stars) {
        if (function->style == CADDIE_OLD_STYLE && type.size == sizeof(float))
            cell = (Cell){.real = cell.single};
        if (registers->real_count < COUNT(registers->reals))
            registers->reals[registers->real_count++] = cell;
        return;
    }
    for (size_t bit = 0; bit < 8 * bytes_of(type) && registers->word_count < COUNT(registers->words); bit += 64)
        registers->words[registers->word_count++] = (long)(cell.twice >> bit);
}

/* What a spare parameter holds. It is of no use as a size or a start, and differs with the arguments. */
static int junk_for(const char *request) {
    uint32_t hash = 0;
    for (request = strchr(request + 1, '['); *request != '\n'; request++)
        hash = (hash ^ (unsigned char)*request) * 0x9e3779b1;
    return (hash >> 31 ? -1 : 1) * (int)(0x3a000000 + (hash >> 8 & 0xffff));
}

static Registers load_registers(Call *call, int junk) {
    const Entry *entry = call->entry;
    const Argument *next = call->arguments, *end = next + call->count;
    Registers registers = {0};
    size_t sizes[MAX_PASSED], *size = sizes;
    choose_sizes(call, count_role(entry, SIZE), sizes);
    for (int i = 0; i < entry->count; i++) {
        Type type = entry->function->parameters[i];
        Role role = entry->roles[i];
        Cell cell = {0};
        if (role <= HELD_INPUT && next == end)
            break;
        if (role == SIZE) {
            cell = to_cell(new_integer(*size++), type);
        } else if (role == END) {
            cell.pointer = next[-1].address + leaves(next[-1].value) * next[-1].type.size;
        } else if (role == BUFFER) {
            cell.pointer = new_buffer(entry, type);
        } else if (role == STORED_SIZE) {
            cell.pointer = take(sizeof cell);
            if (entry->reading.origin == FROM_INPUT && !count_role(entry, SIZE)) {
                choose_sizes(call, 1, sizes);
                store(cell.pointer, pointee(type), to_cell(new_integer(*sizes), pointee(type)));
            }
        } else {
            cell = next->address ? (Cell){.twice = (intptr_t)next->address} : to_cell(next->value, type);
            next++;
        }
        call->addresses[i] = cell.pointer;
        pass(&registers, entry->function, type, cell);
    }
    while (registers.word_count < COUNT(registers.words))
        registers.words[registers.word_count++] = junk;
    while (registers.real_count < COUNT(registers.reals))
        registers.reals[registers.real_count++].real = junk + 0.1;
    return registers;
}

static void put_plainly(Text *text, const Value *value) {
    char bytes[4];
    if (value->tag == FOREIGN)
        unfit("an argument cannot be written as text");
    if (value->tag == INTEGER)
        put_signed(text, value->integer);
    if (value->tag == REAL)
        put_real(text, value->real, sizeof(double));
    for (const Value *item = value->first; item; item = item->next) {
        if (value->tag == STRING) {
            append(text, bytes, to_utf8((uint32_t)item->integer, bytes));
        } else {
            put_plainly(text, item);
            put(text, !item->next ? "" : is_sequence(item) ? "\n" : " ");
        }
    }
}

static void feed_stdin(const Value *arguments) {
    static Text text;
    int ends[2];
    text.length = 0;
    for (const Value *value = arguments; value; value = value->next) {
        put_plainly(&text, value);
        put(&text, value->next ? "\n" : "");
    }
    while (getchar() != EOF) {
    }
    if (pipe(ends))
        give_up("a pipe cannot be made");
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    bool fits = write_all(ends[1], &text);
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
    clearerr(stdin);
    if (!fits)
        unfit("the input does not fit in a pipe");
}

/* ---- Serving: results ---- */

static Text reply;

static Cell load(const char *address, Type type) {
    Cell cell = {0};
    memcpy(&cell, address, bytes_of(type));
    return cell;
}

static __int128 integer_in(Cell cell, Type type) {
    int spare_bits = 8 * (int)(sizeof cell.twice - bytes_of(type));
    unsigned __int128 top = (unsigned __int128)cell.twice << spare_bits;
    return type.class == CADDIE_SIGNED ? (__int128)top >> spare_bits : (__int128)(top >> spare_bits);
}

static double number_in(Cell cell, Type type) {
    if (type.class != CADDIE_REAL || type.stars)
        return (double)integer_in(cell, type);
    return type.size == sizeof(float) ? cell.single : type.size == sizeof(double) ? cell.real : (double)cell.extended;
}

static void reply_number(Cell cell, Type type) {
    if (type.class == CADDIE_REAL)
        put_real(&reply, number_in(cell, type), type.size);
    else if (type.class == CADDIE_UNSIGNED)
        put_integer(&reply, integer_in(cell, type));
    else
        put_signed(&reply, integer_in(cell, type));
}

static size_t count_until(const char *address, Type element, int last) {
    size_t count = 0;
    while (count <= MAX_ITEMS && number_in(load(address + count * bytes_of(element), element), element) != last)
        count++;
    return count;
}

static size_t checked(size_t count) {
    if (count > MAX_ITEMS)
        unfit("more than a million items");
    return count;
}

static void reply_text(const char *address, Type element, size_t count) {
    put(&reply, "\"");
    for (const char *end = address + checked(count) * element.size; address < end;) {
        if (element.size == 1) {
            put_character(&reply, next_code_point(&address));
        } else {
            put_character(&reply, (uint32_t)integer_in(load(address, element), element));
            address += element.size;
        }
    }
    put(&reply, "\"");
}

/* What lies behind the pointer `type`, with as many `sides` as its rank. A row of text may end sooner, at a zero. */
static void reply_items(const char *address, Type type, Kind kind, const size_t *sides) {
    Type element = pointee(type);
    if (kind.rank == 1 && kind.leaf == CHARACTERS) {
        reply_text(address, element, *sides == SIZE_MAX ? count_until(address, element, 0) : *sides);
        return;
    }
    put(&reply, "[");
    for (size_t i = 0; i < checked(*sides); i++) {
        Kind inner = {kind.leaf, kind.rank - 1};
        put(&reply, i ? "," : "");
        if (!inner.rank)
            reply_number(load(address + i * element.size, element), element);
        else if (element.stars)
            reply_items(((char *const *)address)[i], element, inner, sides + 1);
        else
            reply_items(address + i * (type.row_bytes ? type.row_bytes : sides[1] * type.size), type, inner, sides + 1);
    }
    put(&reply, "]");
}

static void reply_single(Cell cell, Type type, Leaf leaf) {
    if (type.class == CADDIE_VOID)
        put(&reply, "null");
    else if (leaf == CHARACTERS && is_integer(type))
        reply_text((const char *)&cell, type, 1);
    else
        reply_number(cell, type);
}

/* The sides of the first list, or the first number as both. */
static void sides_like_input(const Call *call, Extent extent, size_t *sides) {
    for (const Argument *argument = call->arguments; argument < call->arguments + call->count; argument++) {
        const Value *value = argument->value;
        if (extent == LIKE_NUMBER ? value->tag != INTEGER : !is_sequence(value))
            continue;
        sides[0] = extent == LIKE_NUMBER ? (size_t)value->integer : value->count;
        if (call->entry->reading.kind.leaf != CHARACTERS)
            sides[1] = is_table(value) ? value->first->count : sides[0];
        if (extent == TURNED) {
            sides[0] = sides[1];
            sides[1] = value->count;
        }
        return;
    }
    unfit("no argument gives the result's length");
}

static size_t count_items(const Call *call, const char *address, Type element) {
    const Entry *entry = call->entry;
    Type returned = entry->function->result;
    size_t count = WATCHED_BYTES;
    switch (entry->reading.extent) {
    case RETURNED:
        if (returned.stars)
            return (call->returned.pointer - address) / bytes_of(element);
        return (size_t)integer_in(call->returned, returned);
    case STORED:
        element = pointee(entry->function->parameters[find_role(entry, STORED_SIZE)]);
        return (size_t)integer_in(load(call->addresses[find_role(entry, STORED_SIZE)], element), element);
    case WRITTEN:
        while (count && (unsigned char)address[count - 1] == UNWRITTEN)
            count--;
        return (count + element.size - 1) / element.size;
    case PAIR:
        return 2;
    case TO_MINUS:
        return count_until(address, element, -1);
    default:
        if (!element.stars || entry->reading.origin != FROM_BUFFER)
            return count_until(address, element, 0);
        /* The rows of a buffer are there already, so an empty one ends them too. */
        count = 0;
        while (((char *const *)address)[count] && *((char *const *)address)[count])
            count++;
        return count;
    }
}

/* A list of what each parameter in a role points to. */
static void reply_each(const Call *call, Role role) {
    const Entry *entry = call->entry;
    for (int first = find_role(entry, role), i = first; i < entry->count && entry->roles[i] == role; i++) {
        Type element = pointee(entry->function->parameters[i]);
        put(&reply, i == first ? "[" : ",");
        reply_single(load(call->addresses[i], element), element, entry->reading.kind.leaf);
    }
    put(&reply, "]");
}

static void reply_result(const Call *call) {
    const Entry *entry = call->entry;
    Reading reading = entry->reading;
    Type type = reading.type, returned = entry->function->result;
    if (!type.stars) {
        reply_single(call->returned, type, reading.kind.leaf);
        return;
    }
    if (reading.extent == SINGLE && reading.kind.rank) {
        reply_each(call, reading.origin == FROM_BUFFER ? BUFFER : INPUT);
        return;
    }
    const char *address = call->returned.pointer;
    if (is_integer(returned))
        address = (const char *)(intptr_t)integer_in(call->returned, returned);
    if (reading.origin != FROM_RETURN)
        address = call->addresses[reading.origin == FROM_BUFFER ? find_role(entry, BUFFER) : first_pointer(entry)];
    for (; address && type.stars > 1 && type.stars > reading.kind.rank; type = pointee(type))
        address = load(address, type).pointer;
    size_t sides[2] = {0, SIZE_MAX};
    if (!address) {
        put(&reply, "null");
    } else if (reading.extent == SINGLE) {
        reply_single(load(address, pointee(type)), pointee(type), reading.kind.leaf);
    } else {
        if (reading.extent == LIKE_LIST || reading.extent == LIKE_NUMBER || reading.extent == TURNED)
            sides_like_input(call, reading.extent, sides);
        else
            sides[0] = count_items(call, address, pointee(type));
        reply_items(address, type, reading.kind, sides);
    }
}

/* As C's `if` has it. A result that is left behind a parameter is tested there. */
static const char *truth(const Call *call) {
    const Entry *entry = call->entry;
    Reading reading = entry->reading;
    Type type = entry->function->result;
    Cell cell = call->returned;
    if (reading.origin == FROM_BUFFER && reading.extent == SINGLE && !reading.kind.rank) {
        type = pointee(reading.type);
        cell = load(call->addresses[find_role(entry, BUFFER)], type);
    } else if (reading.origin != FROM_RETURN || type.class == CADDIE_VOID) {
        return "null";
    }
    return number_in(cell, type) != 0 ? "1" : "0";
}

/* An argument as it is now, in the shape in which it was given. */
static void reply_argument(const Entry *entry, Argument argument) {
    const Value *value = argument.value;
    Type type = argument.type;
    const char *address = argument.address;
    Kind kind = {has_text(value) ? CHARACTERS : INTS, 1 + is_table(value)};
    size_t sides[2] = {value->count, is_table(value) ? value->first->count : 0};
    for (; address && type.stars > kind.rank && (value->count || value->tag == STRING); type = pointee(type))
        address = load(address, type).pointer;
    bool has_own_reading = entry->reading.origin != FROM_RETURN || *entry->reading.note;
    bool has_lists = is_table(value) && value->first->tag == LIST;
    if (!address || has_own_reading || (has_lists && (is_table(value->first) || !is_rectangle(value)))) {
        put(&reply, "null");
        return;
    }
    if (!is_sequence(value)) {
        reply_number(load(address, pointee(type)), pointee(type));
        return;
    }
    if (is_in_lines(entry, value) && type.stars == 1)
        kind.rank = 1;
    if (kind.leaf == CHARACTERS && (kind.rank == type.stars || type.row_bytes))
        sides[kind.rank - 1] = SIZE_MAX;
    reply_items(address, type, kind, sides);
}

static void on_fault(int number) {
    (void)number;
    unfit("an address that leads nowhere");
}

/* Adds the result, or else an argument. What an answer that prints leaves behind is often no valid address. */
static void reply_safely(const Call *call, const Argument *argument) {
    struct sigaction catcher = {.sa_handler = on_fault, .sa_flags = SA_NODEFER}, before;
    size_t start = reply.length;
    bool follows_address = argument || call->entry->reading.type.stars;
    if (follows_address)
        sigaction(SIGSEGV, &catcher, &before);
    if (sigsetjmp(escape, 0)) {
        reply.length = start;
        format(&reply, "{\"$\":\"%s\"}", unfit_cause);
    } else if (argument) {
        reply_argument(call->entry, *argument);
    } else {
        reply_result(call);
    }
    if (follows_address)
        sigaction(SIGSEGV, &before, NULL);
}

/* ---- Serving: the protocol ---- */

enum { REQUESTS = 3, REPORT_ARGUMENTS = 1 };

static void start_record(void) {
    reply.length = 0;
    append(&reply, "\0\x1e", 2);
}

static void send_record(void) {
    fflush(stdout);
    put(&reply, "\n");
    if (!write_all(STDOUT_FILENO, &reply))
        _exit(1);
}

static void add_note(Text *note, const char *words) { format(note, "%s%s", note->length && *words ? ", " : "", words); }

static void describe_entry(const Entry *entry) {
    static Text note;
    Reading reading = entry->reading;
    note.length = 0;
    put(&note, "");
    if (count_role(entry, INPUT) < entry->count) {
        for (int i = 0; i < entry->count; i++)
            format(&note, "%s%s", i ? " " : "takes (", ROLE_NAMES[entry->roles[i]]);
        put(&note, ")");
    }
    for (size_t i = 0; i < COUNT(HABIT_NAMES); i++)
        add_note(&note, entry->habits >> i & 1 ? HABIT_NAMES[i] : "");
    if (cases.lists && first_pointer(entry) < entry->count && !is_counted(entry) && !(entry->habits & MINUS_ENDED))
        add_note(&note, "lists ended by 0");
    add_note(&note, reading.note);
    if (reading.extent != TO_ZERO || reading.kind.leaf != CHARACTERS)
        add_note(&note, EXTENT_NAMES[reading.extent]);
    format(&reply, "{\"name\":\"%.200s\",\"note\":\"%s\",\"least\":%d,\"most\":%d}", entry->function->name, note.bytes,
           entry->least, entry->most);
}

static void greet(void) {
    /* Each entry costs a wrong answer some calls, and those this much less likely than the first are never meant. */
    enum { FAR_FETCHED = 9 };
    while (entry_count && entries[entry_count - 1].cost > entries[0].cost + FAR_FETCHED)
        entry_count--;
    start_record();
    put(&reply, "{\"restart\":true,\"entries\":[");
    for (int i = 0; i < entry_count; i++) {
        put(&reply, i ? "," : "");
        describe_entry(&entries[i]);
    }
    put(&reply, "]");
    if (!entry_count && described)
        format(&reply, ",\"error\":\"the types of `%.200s` do not fit the cases\"", described->name);
    put(&reply, "}");
    send_record();
}

static void answer(const char *line) {
    const int junk = junk_for(line);
    const Value *number = parse(&line)->first, *flags = number->next, *groups = flags->next;
    Call call = {.entry = &entries[number->integer]};
    const Entry *entry = call.entry;
    start_record();
    if (sigsetjmp(escape, 0)) {
        format(&reply, "{\"unfit\":\"%s\"}", unfit_cause);
        return;
    }
    if (groups->count != 1 || (int)groups->first->count < entry->least || (int)groups->first->count > entry->most)
        unfit("a C function takes all its arguments at once");
    int parameter = 0;
    for (Value *value = groups->first->first; value; value = value->next, parameter++) {
        while (parameter < entry->count && entry->roles[parameter] > HELD_INPUT)
            parameter++;
        call.arguments[call.count++] =
            entry->habits & ON_STDIN ? (Argument){.value = value} : to_argument(entry, value, parameter);
    }
    if (entry->habits & ON_STDIN)
        feed_stdin(groups->first->first);
    Registers registers = load_registers(&call, junk);
    call.returned = invoke(entry->function->address, entry->function->result, &registers);
    put(&reply, "[");
    reply_safely(&call, NULL);
    put(&reply, ",");
    put(&reply, truth(&call));
    if (flags->integer & REPORT_ARGUMENTS) {
        put(&reply, ",[");
        for (int i = 0; i < call.count; i++) {
            put(&reply, i ? "," : "");
            reply_safely(&call, &call.arguments[i]);
        }
        put(&reply, "]");
    }
    put(&reply, "]");
}

static bool prints_wide_text(const char *source) {
    static const char *const signs[] = {"wprintf", "putw", "%C", "%S", "%lc", "%ls"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (strstr(source, signs[i]))
            return true;
    return false;
}

static int serve(const char *name) {
    const char *source = read_file(name).bytes;
    source_reads_stdin = mentions(source, "getchar scanf gets read stdin getwchar");
    source_handles_text = mentions(source, "char strlen atoi atol puts index strchr strspn strcmp strstr strtol");
    source_allocates = mentions(source, "malloc calloc realloc wcsdup return");
    if (prints_wide_text(source))
        setlocale(LC_CTYPE, "C.UTF-8");
    caddie_describe();
    greet();
    Text pending = {0};
    char block[1 << 16];
    for (ssize_t got; (got = read(REQUESTS, block, sizeof block)) > 0;) {
        size_t done = 0, searched = pending.length;
        append(&pending, block, got);
        for (char *end; (end = memchr(pending.bytes + searched, '\n', pending.length - searched)); searched = done) {
            renew_arena(end - pending.bytes - done);
            answer(pending.bytes + done);
            send_record();
            done = end + 1 - pending.bytes;
        }
        pending.length -= done;
        if (done)
            memmove(pending.bytes, pending.bytes + done, pending.length);
    }
    return 0;
}

int main(int count, char **words) {
    if (count < 2)
        give_up("usage: driver SOURCE [COMPILER FLAG...]");
    read_kinds();
    return count > 2 ? build(words[1], words + 2) : serve(words[1]);
}

#endif
