/* The greeting, and the reply to each request. */

enum { REQUESTS = 3, REPORT_ARGUMENTS = 1 };

static const char *mark;

static void start_record(void) {
    reply.length = 0;
    append(&reply, "\0\x1e", 2);
    put(&reply, mark);
}

static void send_record(void) {
    fflush(stdout);
    put(&reply, "\n");
    if (!write_all(STDOUT_FILENO, &reply))
        _exit(1);
}

static void add_note(Text *note, const char *words) { format(note, "%s%s", note->length && *words ? ", " : "", words); }

static void describe_parameter(const Entry *entry, int at) {
    Role role = entry->roles[at];
    Type type = role == BUFFER && !entry->function->parameters[at].stars ? TEXT : entry->function->parameters[at];
    bool is_narrow = type.size == 1 || (type.stars && entry->habits & OTHER_WIDTH);
    const char *integer = is_narrow ? "char" : type.size > 4 ? "long" : "int";
    const char *name = type.class != CADDIE_REAL ? integer : type.size > 4 ? "double" : "float";
    const char *untyped = role == SIZE && entry->habits & WIDTH_FIRST ? "width" : ROLE_NAMES[role];
    bool is_typed = role == INPUT || role >= BUFFER;
    format(&reply, "%s\"%s%s%.*s\"", at ? "," : "", role >= BUFFER ? "buffer " : "", is_typed ? name : untyped,
           is_typed ? type.stars : 0, "***");
}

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
    format(&reply, "{\"name\":\"%.200s\",\"note\":\"%s\",\"least\":%d,\"most\":%d,\"types\":[", entry->function->name,
           note.bytes, entry->least, entry->most);
    for (int i = 0; i < entry->count; i++)
        describe_parameter(entry, i);
    put(&reply, "]}");
}

/* The entries of all the functions, their definitions, and the last that has no entry. */
static Text listed, definitions;
static const char *misfit = "";

void caddie_function(const char *name, void (*address)(void), enum caddie_style style, void (*twin)(void),
                     const char *uses) {
    described = map(NULL, sizeof *described);
    *described = (Function){.name = name, .address = address, .style = style};
    invoke(twin, NUMBERS, &(Registers){0});
    entry_count = 0;
    if (described->result.class != CADDIE_OTHER)
        offer_layouts(described);
    misfit = entry_count ? misfit : name;
    for (const Entry *entry = entries; entry < entries + entry_count; entry++) {
        put(&reply, listed.length ? "," : "");
        describe_entry(entry);
        append(&listed, (const char *)entry, sizeof *entry);
    }
    format(&definitions, "%s{\"name\":\"%.200s\",\"uses\":[", definitions.length ? "," : "", name);
    put(&definitions, uses);
    put(&definitions, "]}");
}

/* The glue replaces this. Without it the program is the builder. */
__attribute__((weak)) void caddie_describe(void) {}

static void greet(void) {
    start_record();
    put(&reply, "{\"restart\":true,\"feeds_stdin\":true,\"entries\":[");
    caddie_describe();
    put(&reply, "],\"definitions\":[");
    append(&reply, definitions.bytes, definitions.length);
    format(&reply, *misfit ? "],\"error\":\"caddie cannot fit the cases to the types of `%.200s`\"}" : "]}", misfit);
    send_record();
}

static void answer(const char *line) {
    const int junk = junk_for(line);
    const Value *number = parse(&line)->first, *flags = number->next, *groups = flags->next;
    Call call = {.entry = (const Entry *)listed.bytes + number->integer};
    const Entry *entry = call.entry;
    start_record();
    if (sigsetjmp(escape, 0)) {
        format(&reply, "{\"unfit\":\"%s\"}", unfit_cause);
        return;
    }
    if (groups->count != 1 || (int)groups->first->count < entry->least || (int)groups->first->count > entry->most)
        unfit("its parameters do not take these arguments");
    int parameter = 0;
    /* A null or a map for its only parameter leaves that spare. */
    bool is_spare = entry->count == 1 && groups->first->count == 1 && groups->first->first->tag == FOREIGN;
    for (Value *value = groups->first->first; value && !is_spare; value = value->next, parameter++) {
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
    source_frees = mentions(source, "realloc free");
    if (prints_wide_text(source))
        setlocale(LC_CTYPE, "C.UTF-8");
    mark = getenv("CADDIE_MARK") ? getenv("CADDIE_MARK") : "";
    unsetenv("CADDIE_MARK");
    greet();
    Text pending = {0};
    char block[1 << 16];
    for (ssize_t got; (got = read(REQUESTS, block, sizeof block)) > 0;) {
        append(&pending, block, got);
        if (block[got - 1] != '\n')
            continue;
        for (char *line = pending.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
            renew_arena(end - line);
            answer(line);
            send_record();
        }
        pending.length = 0;
    }
    return 0;
}
