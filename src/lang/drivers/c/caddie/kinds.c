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
