/* The layouts that a function's types allow, the likeliest first. */

/* What a parameter is given. Those after the last with a role are spare, and serve the answer as variables. */
typedef enum { INPUT, HELD_INPUT, SIZE, END, BUFFER, STORED_SIZE, ROLES } Role;
static const char *const ROLE_NAMES[] = {"input", "address", "size", "end", "buffer", "&size"};

/* How the arguments are laid out, beyond what the types say. */
enum { OTHER_WIDTH = 1, WIDTH_FIRST = 2, MINUS_ENDED = 4, IN_LINES = 8, ON_STDIN = 16, HABITS = 32 };
static const char *const HABIT_NAMES[] = {"text of the other width", "width first", "lists ended by -1",
                                          "rows ended by newlines", "input on stdin"};

typedef enum { FROM_RETURN, FROM_BUFFER, FROM_INPUT } Origin;

/* C's results do not know their own length. */
typedef enum { SINGLE, RETURNED, STORED, LIKE_LIST, LIKE_NUMBER, TO_ZERO, WRITTEN, TO_MINUS, PAIR, TURNED } Extent;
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

/* The last place is for the one that an offer pushes out. */
static Entry entries[MAX_ENTRIES + 1];
static int entry_count;
static bool source_reads_stdin, source_handles_text, source_allocates, source_frees;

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
        entries[at] = entries[at - 1];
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
    for (Extent extent = RETURNED; extent <= TURNED; extent++) {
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
    bool is_in_parts = inputs > cases.count && pointers && !held;
    if ((inputs != cases.count && !is_gathered && !is_in_parts) || (sizes && !pointers))
        return;
    /* An address where a count belongs means billions of steps, so it is not tried without a reason. */
    if (held && pointers > cases.sequences && !source_handles_text)
        return;
    entry.least = entry.most = inputs;
    entry.cost += (is_gathered ? 6 : is_in_parts ? 3 : 0) + 3 * abs(pointers - cases.sequences) + held;
    entry.cost += sizes > cases.usual_sizes ? 2 * (sizes - cases.usual_sizes) : cases.usual_sizes - sizes;
    entry.cost += 2 * count_role(&entry, END) + count_role(&entry, STORED_SIZE);
    entry.cost += count_role(&entry, BUFFER) * (cases.result.rank ? 1 : 3);
    if (pointers >= cases.sequences || cases.texts || is_in_parts)
        offer_habits(entry);
}

static bool role_fits(const Entry *entry, Role role) {
    Type type = entry->function->parameters[entry->count];
    int inputs = count_role(entry, INPUT) + count_role(entry, HELD_INPUT), buffers = count_role(entry, BUFFER);
    switch (role) {
    case INPUT:
        return inputs < cases.most_inputs && type.class != CADDIE_OTHER &&
               (type.stars || type.size <= sizeof(long) || type.class != CADDIE_REAL);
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

/* Fills `entries`. */
static void offer_layouts(const Function *function) {
    /* Each entry costs a wrong answer some calls, and those this much less likely than the first are never meant. */
    enum { FAR_FETCHED = 9 };
    Entry bare = {.function = function}, spread = bare, reader = bare;
    if (source_reads_stdin && cases.count) {
        reader.habits = ON_STDIN;
        reader.least = reader.most = cases.count;
        offer_readings(&reader);
    }
    /* It may print a fixed text, or a sequence without end. */
    if (!function->count && cases.count)
        offer_readings(&bare);
    assign_roles(bare);
    spread.least = cases.count + 1;
    spread.most = spread.count = function->count < MAX_PASSED ? function->count : MAX_PASSED;
    spread.cost += cases.count == 1 ? 3 : 5;
    bool may_spread = cases.count == 1 ? cases.sequences : cases.lists && first_pointer(&spread) == spread.count;
    if (may_spread && spread.most >= spread.least)
        offer_readings(&spread);
    while (entry_count && entries[entry_count - 1].cost > entries[0].cost + FAR_FETCHED)
        entry_count--;
}
