/* Included by the glue that follows an answer, so that the compiler itself tells the functions' types. */

/* A class, the bytes of one element and the number of stars fit in one constant, for `_Generic` to choose. */
enum caddie_class { CADDIE_OTHER, CADDIE_VOID, CADDIE_SIGNED, CADDIE_UNSIGNED, CADDIE_REAL };
enum { CADDIE_SIZE = 8, CADDIE_STAR = 512, CADDIE_ROWS = 2048 };

/* In an old-style definition a `float` arrives as a `double`. */
enum caddie_style { CADDIE_PROTOTYPE, CADDIE_OLD_STYLE };

void caddie_describe(void);
void caddie_function(const char *name, void (*address)(void), enum caddie_style style, void (*twin)(void),
                     const char *uses);
void caddie_result(int type);
void caddie_parameter(int type, long row_bytes);

#define CADDIE_CODE(T, class, stars) ((class) + sizeof(T) * CADDIE_SIZE + (stars) * CADDIE_STAR)
#define CADDIE_FORMS(T, class)                                                                                         \
    T *: CADDIE_CODE(T, class, 0), T **: CADDIE_CODE(T, class, 1), T ***: CADDIE_CODE(T, class, 2),                    \
    T ****: CADDIE_CODE(T, class, 3), T (**)[]: CADDIE_CODE(T, class, 1) + CADDIE_ROWS
#define CADDIE_FAMILY(T, class) CADDIE_FORMS(T, class), CADDIE_FORMS(const T, class)
#define CADDIE_INTEGERS(T) CADDIE_FAMILY(signed T, CADDIE_SIGNED), CADDIE_FAMILY(unsigned T, CADDIE_UNSIGNED)
/* Through a pointer, as `void` has no values. A `void *` counts as an integer that may hold a pointer. */
#define CADDIE_TYPE(value)                                                                                             \
    _Generic((__typeof__(value) *)0, CADDIE_FAMILY(char, CADDIE_SIGNED), CADDIE_INTEGERS(char),                        \
             CADDIE_INTEGERS(short), CADDIE_INTEGERS(int), CADDIE_INTEGERS(long), CADDIE_INTEGERS(long long),          \
             CADDIE_INTEGERS(__int128), CADDIE_FAMILY(_Bool, CADDIE_UNSIGNED), CADDIE_FAMILY(float, CADDIE_REAL),      \
             CADDIE_FAMILY(double, CADDIE_REAL), CADDIE_FAMILY(long double, CADDIE_REAL), void *: CADDIE_VOID,         \
             void **: CADDIE_CODE(long, CADDIE_SIGNED, 0), void ***: CADDIE_CODE(char, CADDIE_SIGNED, 2),              \
             default: CADDIE_OTHER)
#define CADDIE_PARAMETER(name)                                                                                         \
    caddie_parameter(CADDIE_TYPE(name), sizeof *__builtin_choose_expr(CADDIE_TYPE(name) >= CADDIE_ROWS, name, ""))
