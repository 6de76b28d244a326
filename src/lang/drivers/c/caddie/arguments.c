/* Lays the arguments of a call out in memory and in registers. */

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

/* An answer may resize or free an argument only if it came from the heap. That is never reclaimed, so it gets less. */
static void *take_for_argument(size_t size, size_t room) {
    return source_frees ? calloc(1, size + room / 256) : take(size + room);
}

/* Lays a value out behind the pointer `type`, with `room` to grow. */
static char *place(const Entry *entry, const Value *value, Type type, size_t room) {
    if (type.stars > 1) {
        bool has_rows = is_table(value) || (value->tag == LIST && !value->count);
        char **rows = take_for_argument((value->count + 2) * sizeof *rows, room), **row = rows;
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
    char *start = take_for_argument(2 * size, room), *end = store_flat(entry, start, value, type);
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
    enum { FIRST_SIDE, SECOND_SIDE, SIDE_OF_TEXT, LENGTH_OF_TEXT };
    struct Size {
        size_t size;
        int need;
    } all[2 * MAX_PASSED];
    int count = 0;
    for (const Argument *argument = call->arguments; argument < call->arguments + call->count; argument++) {
        const Value *value = argument->value;
        if (!argument->address || !is_sequence(value))
            continue;
        size_t sides[2] = {value->count, value->first ? value->first->count : 0};
        bool has_sides = value->tag == LIST && (value->count ? is_table(value) && is_rectangle(value) : cases.tables);
        int first = has_sides && call->entry->habits & WIDTH_FIRST;
        all[count++] = (struct Size){sides[first], value->tag == STRING ? LENGTH_OF_TEXT : FIRST_SIDE};
        if (has_sides)
            all[count++] = (struct Size){sides[!first], has_text(value) ? SIDE_OF_TEXT : SECOND_SIDE};
    }
    if (count < wanted)
        unfit("the arguments have fewer sizes than are taken");
    for (int i = 0; i < count; i++) {
        int ahead = 0;
        for (int other = 0; other < count; other++)
            ahead += all[other].need == all[i].need ? other < i : all[other].need < all[i].need;
        if (ahead < wanted)
            *sizes++ = all[i].size;
    }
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
