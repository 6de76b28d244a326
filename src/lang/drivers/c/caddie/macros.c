/* A macro that nothing uses is the answer, and gets a function around it. */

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

/* A function of the library, such as `strlen`, may be the whole answer. */
static bool is_one_name(const Text *source) {
    Token first = token_at(source->bytes);
    return is_name(first) && (size_t)first.length == source->length;
}

static Text macro_that_calls(Token name) {
    Text parameters = {0}, macro = {0};
    put(&parameters, "");
    for (int i = 0; i < cases.count; i++)
        format(&parameters, "%scaddie_%d", i ? "," : "", i);
    format(&macro, "#define f(%s) %.*s(%s)\n", parameters.bytes, name.length, name.start, parameters.bytes);
    return macro;
}
