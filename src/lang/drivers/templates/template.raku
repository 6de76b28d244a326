# Loads a Raku function or sequence, and makes each line of calls that caddie writes for it.

use MONKEY-SEE-NO-EVAL;

my $caddie-source = slurp 'main.raku';
sub caddie-load() { EVAL $caddie-source }
my $caddie-first := caddie-load;
my $caddie-answer = $caddie-first;

# A clone of a block has new anonymous variables. Only EVAL renews those outside it, but that takes long for an
# operator, and cannot declare a class twice.
my $has-outer-state = $caddie-source.split('my $caddie-last')[0].contains('my' | 'state') || $caddie-source.contains('$!');
my $needs-eval = so $has-outer-state && !$caddie-source.contains('fix:');
sub afresh() { $needs-eval && (try caddie-load) || $caddie-first.clone }

sub escaped(Int $code --> Str) { $code < 32 || $code == 34 | 92 ?? $code.fmt('\u%04x') !! $code.chr }

sub json(Mu $_, Int $most = 1_000_000 --> Str) {
    when !.defined.Bool { 'null' }
    when Bool { .Str.lc }
    when Int { .Int.Str }
    when Rational && .denominator { qq[\{"\$":"{.nude.join('/')}"\}] }
    when Real { .isNaN || .abs == Inf ?? qq[\{"\$":"$_"\}] !! .Num.Str }
    when Complex { json(.reals) }
    when Pair { json((.key, .value)) }
    when Setty { json(.keys) }
    when Map | Baggy { '{' ~ .map({ json(~.key) ~ ':' ~ json(.value) }).join(',') ~ '}' }
    when Iterable | Blob { '[' ~ .list.head($most).map(-> Mu $item { json($item) }).eager.join(',') ~ ']' }
    default { '"' ~ .Str.ords.map(&escaped).join ~ '"' }
}

sub reply(Str $text) { $*OUT.write(("\0\x1e" ~ %*ENV<CADDIE_MARK> ~ "$text\n").encode); $*OUT.flush }

# An array keeps each of its rows in a container, which `flat` and the like do not open.
sub listed($_) { $_ ~~ Iterable && $_ !~~ Map ?? .map(&listed).eager.List !! $_<> }

# JSON has no fractions and no complex numbers. Each comes as its two parts, and the latter with a third.
sub number($one, $other, $is-complex?) { ($is-complex ?? Complex !! Rat).new($one, $other) }
sub exact($_) { $_ ~~ Map && .<$> ~~ List ?? number(|.<$>) !! $_ ~~ List ?? [.map(&exact)] !! $_ }
sub request(Str $line) { my $read := Rakudo::Internals::JSON.from-json($line); $line.contains('{"$"') ?? exact($read) !! $read }

sub call(Int $way, Int $flags, Int $most, @given) {
    my @groups := $way == 1 ?? listed(@given) !! @given;
    $caddie-answer = afresh if $flags +& 2 && $caddie-first ~~ Callable;
    my Mu $result := $caddie-answer<>;
    $result := -> $text { $text ~~ $caddie-answer } if $result ~~ Regex;
    # A sequence stands for a function that takes nothing.
    $result := $result(|.map({ $_ ~~ Iterable ?? $_<> !! $_ })) for @groups.grep({ .elems || $result ~~ Callable });
    $result := $result.WHAT =:= Junction ?? ?$result !! $result.WHAT =:= Seq ?? $result.cache !! $result;
    reply "[{json($result, $most)},{+?$result},{json($flags +& 1 ?? @groups.map(*.list.Slip) !! ())}]";
    CATCH { default { reply '{"error":' ~ json(.message) ~ '}' } }
}

reply $caddie-first ~~ Callable || $caddie-first.is-lazy ?? '{"entries":[{}]}' !! '{}';
for '/dev/fd/3'.IO.lines.map(&request) { $_ ~~ Str ?? reply($_) !! call(|$_) }
