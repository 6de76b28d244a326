/* Memory and files. Nothing here uses `malloc`: answers count on getting fresh zeros from it. */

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
