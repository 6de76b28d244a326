/* The answer's functions and their types, and the one call that serves them all. */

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
