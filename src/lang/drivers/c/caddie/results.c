/* Reads a call's result, and its arguments afterwards, into the reply. */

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
