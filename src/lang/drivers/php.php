<?php

// PHP loads this before the source. Answers are posted for `php -r`, without an opening tag, and for `php -R` or
// `php -F`, which run them once for each line of input, in `$argn`. Any other source is left to run as it is.

// Whether it parses as code from its start. It may close its tag, and open it again.
function caddie_is_untagged(string $code): bool
{
    foreach (str_contains(explode('?>', $code)[0], '<?') ? [] : ['', '<?php'] as $reopening) {
        try {
            return eval("if (false) {\n$code\n$reopening } return true;");
        } catch (ParseError) {
            continue;
        }
    }
    return false;
}

// PHP's own words would name caddie's files, in their temporary folder.
function caddie_error_text(Throwable $error): string
{
    $folder = preg_quote(__DIR__, '/');
    $message = preg_replace("/(, called)? in $folder.*? on line \\d+/", '', $error->getMessage());
    $isInSource = preg_match('/(main\.php| code)$/', $error->getFile());
    return $error::class . ": $message" . ($isInSource ? " (line {$error->getLine()})" : '');
}

// Up to PHP 7 a bare word stood for its own text, and most answers are that old.
function caddie_quote_bare_words(string $code): void
{
    preg_match_all('/(?<![\w$\x80-\xff])[a-z_\x80-\xff][\w\x80-\xff]*+/i', $code, $words);
    foreach (preg_match('/\b(const|defined?)\b/i', $code) ? [] : $words[0] as $word) {
        defined($word) || define($word, $word);
    }
}

// A web page's query is the arguments, under the names that the code has for them, or the items of the only one.
function caddie_query(string $code, array $words): array
{
    $values = array_map(fn (string $word): mixed => json_decode($word) ?? $word, $words);
    preg_match_all('/\$_GET\[["\']?([a-z_]\w*)["\']?\]/i', $code, $found);
    $names = array_unique($found[1]);
    if (count($names) == count($values)) {
        return array_combine($names, $values);
    }
    return count($values) == 1 && is_array($values[0]) ? $values[0] : $values;
}

define('CADDIE_SOURCE', file_get_contents(get_included_files()[0]));
caddie_quote_bare_words(CADDIE_SOURCE);
set_exception_handler(function (Throwable $error): void {
    fwrite(STDERR, caddie_error_text($error) . "\n");
    exit(255);
});
$_GET = caddie_query(CADDIE_SOURCE, array_slice($argv, 1));
define('CADDIE_IS_UNTAGGED', caddie_is_untagged(CADDIE_SOURCE));
if (preg_match('/\$arg[ni]\b/', CADDIE_SOURCE)) {
    for ($argi = 1; ($argn = fgets(STDIN)) !== false; $argi++) {
        $argn = rtrim($argn, "\n");
        eval((str_contains(CADDIE_SOURCE, '<?') && !CADDIE_IS_UNTAGGED ? '?>' : '') . CADDIE_SOURCE);
    }
    exit;
}
if (CADDIE_IS_UNTAGGED) {
    eval(CADDIE_SOURCE);
    exit;
}
