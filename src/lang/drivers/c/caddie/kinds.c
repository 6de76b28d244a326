/* What the cases hold, from kinds.json. */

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
    /* How many there may be, where one is cut into parts. */
    int most_inputs;
} cases;

/* Of a name in quotes, such as "[int]". */
static Kind to_kind(Token name) {
    static const char *const leaves[] = {"int", "long", "big", "float", "char text", "any"};
    int brackets = (int)strspn(name.start + 1, "[");
    Token word = token_at(name.start + 1 + brackets);
    for (Leaf leaf = INTS; leaf <= ANYTHING; leaf++)
        if (is_among(word, leaves[leaf]))
            return (Kind){leaf, brackets + is(word, "text")};
    return (Kind){INTS, brackets};
}

static void note_argument(Token list) {
    Kind given = to_kind(after(list));
    bool is_text = given.leaf == CHARACTERS;
    int most_rank = 0;
    cases.given[cases.count++] = given;
    cases.sequences += given.rank > 0;
    cases.lists += given.rank > 0 && !is_text;
    cases.texts += given.rank > 0 && is_text;
    cases.usual_sizes += given.rank > 0 ? given.rank - is_text : 0;
    for (Token mark = list; !is(mark, "]"); mark = after(after(mark))) {
        Kind kind = to_kind(after(mark));
        /* The digits of a list's numbers are not what an answer takes two sides for. */
        if (!is_text && given.rank && kind.rank > given.rank)
            continue;
        most_rank = kind.rank > most_rank ? kind.rank : most_rank;
        cases.tables += kind.rank > 1;
        cases.text_tables += kind.rank > 1 && kind.leaf == CHARACTERS;
    }
    cases.most_sizes += most_rank > 2 ? 2 : most_rank;
}

static Token field(const char *json, const char *key) { return token_at(strchr(strstr(json, key), ':') + 1); }

static void read_kinds(void) {
    const char *json = read_file("kinds.json").bytes;
    cases.result = to_kind(field(json, "result"));
    Token list = after(field(json, "arguments"));
    for (; is(list, "[") && cases.count < MAX_PASSED; list = after(after(closing(list))))
        note_argument(list);
    cases.most_inputs = cases.count;
    for (list = after(field(json, "regrouped")); is(list, "["); list = after(after(closing(list)))) {
        int count = 0;
        for (Token mark = list; !is(mark, "]"); mark = after(after(mark)))
            count++;
        cases.most_inputs = count > cases.most_inputs ? count : cases.most_inputs;
    }
}
