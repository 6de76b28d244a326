/* Calls a golfed C function as caddie asks. It is two programs:
 *   - `driver SOURCE CC FLAG...` finds the functions in the source, and links them with `driver.o` into `main`;
 *   - `main SOURCE` works out the layouts that their types allow, and serves calls.
 * The parts are one unit, so that all their names are static and an answer may have the same. Each uses those above.
 */

#include <ctype.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#define IS_X86_64 true
#else
#define IS_X86_64 false
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAX_FUNCTIONS = 256, MAX_PARAMETERS = 64, MAX_PASSED = 12, MAX_ENTRIES = 64, MAX_ITEMS = 1000000 };

#include "caddie/glue.h"
#include "caddie/memory.c"
#include "caddie/json.c"
#include "caddie/tokens.c"
#include "caddie/kinds.c"
#include "caddie/macros.c"
#include "caddie/build.c"
#include "caddie/types.c"
#include "caddie/layouts.c"
#include "caddie/arguments.c"
#include "caddie/results.c"
#include "caddie/serve.c"

int main(int count, char **words) {
    if (count < 2)
        give_up("usage: driver SOURCE [COMPILER FLAG...]");
    read_kinds();
    return count > 2 ? build(words[1], words + 2) : serve(words[1]);
}
