/* Reads just enough of C to find its definitions. */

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
