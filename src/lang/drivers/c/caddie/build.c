/* Finds the functions of the preprocessed source, and compiles it with glue that describes them. */

typedef struct {
    /* `type` is the word before the name, if there is one. */
    Token type, name, parameters[MAX_PARAMETERS];
    int count;
    enum caddie_style style;
    bool is_stored;
    /* From the `(` of its parameters to its `{`, and on to its `}`. */
    const char *head, *body, *end;
} Definition;

/* The same text, with spaces for its line ends and for all that is not the answer's own code. */
static Text own_code(const Text *preprocessed) {
    Text code = {0};
    bool is_own = true;
    put(&code, preprocessed->bytes);
    for (char *line = code.bytes, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*line == '#' && isdigit((unsigned char)line[2]))
            is_own = !strchr("/<", strchr(line, '"')[1]);
        if (*line == '#' || !is_own)
            memset(line, ' ', end - line);
        if (*end)
            *end++ = ' ';
    }
    return code;
}

/* A parameter's name is the last word before its brackets, or before the parameters that it has itself. */
static void find_parameters(Definition *definition, Token open, Token close) {
    Token name = {0};
    definition->style = CADDIE_OLD_STYLE;
    for (Token last = open, token = after(open); token.start <= close.start; last = token, token = after(token)) {
        if (is(token, "[") || (is(token, "(") && !is(after(token), "*"))) {
            token = closing(token);
        } else if (is_name(token)) {
            name = token;
            if (!is_among(last, "( ,"))
                definition->style = CADDIE_PROTOTYPE;
        } else if (is(token, ",") || token.start == close.start) {
            if (name.length && !is(name, "void") && definition->count < MAX_PARAMETERS)
                definition->parameters[definition->count++] = name;
            name = (Token){0};
        }
    }
}

static int find_definitions(const char *code, Definition *found) {
    static const char *const operators = "__attribute__ __attribute typeof __typeof __typeof__ _Alignas asm __asm__";
    int count = 0;
    for (Token last = {0}, token = token_at(code); token.length; last = token, token = after(closing(token))) {
        Token open = after(token);
        if (!is_name(token) || !is(open, "(") || is_among(token, operators))
            continue;
        Token close = closing(open), body = after(close);
        if (!is(body, "{") && (!is_name(body) || is_among(body, "__attribute__ __attribute asm __asm__")))
            continue;
        while (body.length && !is(body, "{"))
            body = after(body);
        if (count == MAX_FUNCTIONS)
            give_up("the source defines more than 256 functions");
        found[count] = (Definition){.type = last, .name = token, .head = open.start, .body = body.start};
        found[count].end = closing(body).start;
        find_parameters(&found[count++], open, close);
        token = body;
    }
    return count;
}

static bool uses(const Definition *user, Token name) {
    for (int i = 0; i < user->count; i++)
        if (same(user->parameters[i], name))
            return false;
    return occurrences(name, user->body, user->end) > 0;
}

/* Whether the first value of a global names the function. Any other function may call it through that. */
static bool is_stored(Token name, const char *code) {
    bool is_in_value = false;
    for (Token token = token_at(code); token.length; token = after(is_in_value ? token : closing(token))) {
        is_in_value = is(token, "=") || (is_in_value && !is(token, ";"));
        if (is_in_value && same(token, name) && !is(after(token), "("))
            return true;
    }
    return false;
}

/* A twin has the head of a function, and a body that reports the types in it. */
static void write_twin(Text *glue, const Definition *definition, int number) {
    Token name = definition->name;
    format(glue, "static __typeof__(%.*s) *const caddie_answer_%d = %.*s;\n", name.length, name.start, number,
           name.length, name.start);
    format(glue, "static void caddie_twin_%d", number);
    append(glue, definition->head, definition->body - definition->head);
    format(glue, "{ caddie_result(CADDIE_TYPE(caddie_answer_%d(", number);
    for (int i = 0; i < definition->count; i++)
        format(glue, "%s%.*s", i ? "," : "", definition->parameters[i].length, definition->parameters[i].start);
    put(glue, ")));");
    for (int i = 0; i < definition->count; i++)
        format(glue, " CADDIE_PARAMETER(%.*s);", definition->parameters[i].length, definition->parameters[i].start);
    put(glue, " }\n");
}

/* A float that a last assignment leaves in its register was the result under the gcc that most answers were written
 * for. Newer ones overwrite it on the way out, unless it is returned. */
static Text keep_last_floats(const Text *preprocessed, const Text *code, const Definition *definitions, int count) {
    Text kept = {0};
    size_t done = 0;
    for (const Definition *it = definitions; IS_X86_64 && it < definitions + count; it++) {
        if (is_among(it->type, "float double")) {
            append(&kept, preprocessed->bytes + done, it->end - code->bytes - done);
            done = it->end - code->bytes;
            format(&kept, "{ %.*s caddie_last; __asm__ volatile(\"\" : \"=Yz\"(caddie_last)); return caddie_last; }",
                   it->type.length, it->type.start);
        }
    }
    put(&kept, preprocessed->bytes + done);
    return kept;
}

static Text with_glue(const Text *preprocessed) {
    static Definition definitions[MAX_FUNCTIONS];
    Text code = own_code(preprocessed);
    int count = find_definitions(code.bytes, definitions);
    Text glue = keep_last_floats(preprocessed, &code, definitions, count);
    put(&glue, "\n#include \"caddie/glue.h\"\n");
    for (int i = 0; i < count; i++) {
        definitions[i].is_stored = is_stored(definitions[i].name, code.bytes);
        write_twin(&glue, &definitions[i], i);
    }
    put(&glue, "void caddie_describe(void) {\n");
    for (int i = 0; i < count; i++) {
        Token name = definitions[i].name;
        int prefix = strncmp(name.start, WRAPPER, strlen(WRAPPER)) ? 0 : (int)strlen(WRAPPER), used = 0;
        format(&glue, "caddie_function(\"%.*s\", ", name.length - prefix, name.start + prefix);
        format(&glue, "(void *)caddie_answer_%d, %d, (void *)caddie_twin_%d, \"", i, definitions[i].style, i);
        for (const Definition *other = definitions; other < definitions + count; other++)
            if (other->is_stored || uses(&definitions[i], other->name))
                format(&glue, "%s\\\"%.*s\\\"", used++ ? "," : "", other->name.length, other->name.start);
        put(&glue, "\");\n");
    }
    put(&glue, "}\n");
    return glue;
}

typedef enum { SILENT, ALOUD } Voice;

static bool run(const char **words, Voice voice) {
    int status = 1;
    pid_t child = fork();
    if (child == 0) {
        if (voice == SILENT)
            dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execvp(words[0], (char **)words);
        give_up("the compiler or objcopy cannot be started");
    }
    waitpid(child, &status, 0);
    return status == 0;
}

/* Runs the compiler with its flags, and then `more`. Both lists end with a null. */
static bool compile(char **compiler, Voice voice, const char **more) {
    const char *words[256] = {0};
    size_t count = 0;
    while (*compiler && count < COUNT(words) / 2)
        words[count++] = *compiler++;
    while (*more)
        words[count++] = *more++;
    return run(words, voice);
}

static void write_file(const char *name, const Text *text) {
    int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    if (!write_all(file, text))
        give_up("the glue cannot be written");
    close(file);
}

static bool link_unit(char **compiler, const Text *unit, Voice voice) {
    write_file("unit.c", unit);
    bool is_linked = compile(compiler, voice, (const char *[]){"-E", "unit.c", "-o", "glue.c", NULL});
    if (is_linked) {
        Text preprocessed = read_file("glue.c"), glue = with_glue(&preprocessed);
        write_file("glue.c", &glue);
        /* The answer's names are made local, lest its own `write` or `read` stand in for the driver's. */
        is_linked = compile(compiler, voice, (const char *[]){"-c", "glue.c", "-o", "glue.o", NULL}) &&
                    run((const char *[]){"objcopy", "-G", "caddie_describe", "glue.o", NULL}, voice) &&
                    compile(compiler, voice, (const char *[]){"glue.o", "driver.o", "-o", "main", "-lm", NULL});
    }
    unlink("glue.o");
    unlink("unit.c");
    unlink("glue.c");
    return is_linked;
}

static int build(const char *name, char **compiler) {
    Text source = read_file(name), unit = {0};
    if (is_one_name(&source)) {
        source = macro_that_calls(token_at(source.bytes));
        put(&unit, source.bytes);
    } else {
        format(&unit, "#include \"%s\"\n", name);
    }
    size_t bare = unit.length;
    for (MacroUse use = TYPED_VALUE; use <= LEFT_OUT; use++) {
        unit.length = bare;
        if (use != LEFT_OUT)
            wrap_macros(&unit, &source, use);
        if (link_unit(compiler, &unit, SILENT))
            return 0;
        if (unit.length == bare)
            break;
    }
    /* The untouched source gives the clearest message, unless it is the linker that objects. */
    if (compile(compiler, ALOUD, (const char *[]){"-fsyntax-only", name, NULL}))
        link_unit(compiler, &unit, ALOUD);
    return 1;
}
