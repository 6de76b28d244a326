/* Runs a brainfuck program: cells of 8 bits, 0 at the end of the input, and bytes printed as they are. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It starts in the middle of the tape. */
enum { CELLS = 1 << 24 };

static unsigned char tape[CELLS];

static void fail(const char *why) {
    fprintf(stderr, "error: %s\n", why);
    exit(1);
}

/* The commands of a file, as a text. */
static char *commands_in(const char *path) {
    char *commands;
    size_t length;
    FILE *source = fopen(path, "rb"), *kept = open_memstream(&commands, &length);
    if (!source || !kept)
        fail("the source cannot be read");
    for (int mark; (mark = getc(source)) != EOF;)
        if (mark && strchr("+-<>[].,", mark))
            putc(mark, kept);
    fclose(kept);
    return commands;
}

/* For each bracket, the place of its partner. Until that is found, an open one holds the place of the one around it. */
static long *partners_in(const char *commands) {
    long *partners = calloc(strlen(commands) + 1, sizeof *partners), open = -1;
    for (long at = 0; commands[at]; at++) {
        if (commands[at] == '[') {
            partners[at] = open;
            open = at;
        } else if (commands[at] == ']') {
            if (open < 0)
                fail("unmatched ]");
            partners[at] = open;
            open = partners[open];
            partners[partners[at]] = at;
        }
    }
    if (open >= 0)
        fail("unmatched [");
    return partners;
}

int main(int count, char **words) {
    const char *commands = commands_in(count > 1 ? words[1] : "");
    const long *partners = partners_in(commands);
    /* What an endless program has printed must be there when it is stopped. */
    setvbuf(stdout, NULL, _IONBF, 0);
    for (long at = 0, cell = CELLS / 2; commands[at]; at++) {
        int byte;
        switch (commands[at]) {
        case '+': tape[cell]++; break;
        case '-': tape[cell]--; break;
        case '>': cell++; break;
        case '<': cell--; break;
        case '[': at = tape[cell] ? at : partners[at]; break;
        case ']': at = tape[cell] ? partners[at] : at; break;
        case '.': putchar(tape[cell]); break;
        case ',': byte = getchar(); tape[cell] = byte == EOF ? 0 : (unsigned char)byte; break;
        }
        if (cell < 0 || cell >= CELLS)
            fail("it ran off the tape");
    }
    return 0;
}
