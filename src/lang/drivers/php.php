<?php

// PHP loads this before the source. Answers are posted for `php -r`, without an opening tag, and for `php -R` or
// `php -F`, which run them once for each line of input, in `$argn`. Any other source is left to run as it is.

function caddie_parses(string $code): bool
{
    try {
        eval("if (false) {\n$code\n}");
        return true;
    } catch (ParseError) {
        return false;
    }
}

function caddie_source(): string
{
    return file_get_contents(get_included_files()[0]);
}

function caddie_code(): string
{
    return (str_contains(caddie_source(), '<?') ? '?>' : '') . caddie_source();
}

if (preg_match('/\$arg[ni]\b/', caddie_source())) {
    for ($argi = 1; ($argn = fgets(STDIN)) !== false; $argi++) {
        $argn = rtrim($argn, "\n");
        eval(caddie_code());
    }
    exit;
}
if (!str_contains(caddie_source(), '<?') && caddie_parses(caddie_source())) {
    eval(caddie_source());
    exit;
}
