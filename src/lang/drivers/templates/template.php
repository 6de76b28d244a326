<?php

// Loads a PHP function, and runs each line of calls that caddie writes for it.

namespace Caddie;

function plain(mixed $value, int $most = PHP_INT_MAX, bool $is_map = false): mixed
{
    if (!is_iterable($value)) {
        return is_object($value) || is_float($value) && !is_finite($value) ? ['$' => print_r($value, true)] : $value;
    }
    $items = [];
    foreach ($value as $key => $item) {
        // Filtering and sorting leave gaps in the keys of what is still a list.
        $is_map || is_string($key) ? $items[$key] = plain($item) : $items[] = plain($item);
        if (count($items) == $most) {
            break;
        }
    }
    return $is_map ? (object) $items : $items;
}

function reply(string $text): void
{
    echo "\0\x1e", getenv('CADDIE_MARK'), "$text\n";
}

function call(callable $result, int $flags, int $most, bool $is_map, array $groups): void
{
    try {
        foreach ($groups as &$group) {
            $result = $result(...$group);
        }
        $reply = [plain($result, $most, $is_map), (bool) $result, $flags & 1 ? plain(array_merge(...$groups)) : []];
        reply(json_encode($reply, JSON_THROW_ON_ERROR | JSON_PRESERVE_ZERO_FRACTION));
    } catch (\Throwable $error) {
        reply(json_encode(['error' => \caddie_error_text($error)], JSON_INVALID_UTF8_SUBSTITUTE));
    }
}

$caddie_source = file_get_contents('main.php');
\caddie_quote_bare_words($caddie_source);
$caddie_answer = eval(preg_replace('/^\s*<\?(php)?|\?>(?=\s*;[^;]*;?$)/', '', $caddie_source));
// A function keeps nothing between calls unless it asks to, and then only a new process can undo it.
$caddie_keeps = preg_match('/static|global|use\s*\([^)]*&|\$_[A-Z]|define/i', $caddie_source);
reply(is_callable($caddie_answer) ? '{"entries":[{}],"restart":' . json_encode($caddie_keeps > 0) . '}' : '{}');
for ($caddie_calls = fopen('php://fd/3', 'r'); $caddie_line = fgets($caddie_calls);) {
    eval("namespace Caddie; $caddie_line;");
}
