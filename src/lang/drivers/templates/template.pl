# Loads a Perl function, and runs each line of calls that caddie writes for it.

# It comes first, so that the answer sees none of the variables below.
sub Caddie::loaded { reset 'a-z'; undef $_; eval "#line 1 main.pl\n$_[0]" or die $@ }

package Caddie;
use IO::Handle;

my $source = do { local (@ARGV, $/, $.) = 'main.pl'; <> };
my $answer = loaded($source);

sub json {
    my ($value) = @_;
    return 'null' if !defined $value;
    return '[' . join(',', map { json($_) } @$value) . ']' if ref $value eq 'ARRAY';
    return '{' . join(',', map { json("$_") . ':' . json($value->{$_}) } keys %$value) . '}' if ref $value eq 'HASH';
    return '{"$":"a function"}' if ref $value eq 'CODE';
    my $text = "$value";
    # Only between numbers is ^ arithmetic. False is the number 0, though it shows as nothing.
    my $is_number = ref($value) =~ /^Math::Big/ || !ref $value && !utf8::is_utf8($value) && ($value ^ $value) eq '0';
    # Perl shows only 15 digits.
    $text = sprintf '%.17g', $value if $is_number && !ref $value && $text != $value;
    return $text || 0 if $is_number && $text =~ /^(-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d+)?)?\z/;
    utf8::encode($text) if utf8::is_utf8($text);
    return '"' . $text =~ s/[\0-\37"\\]/sprintf '\u%04x', ord $&/ger . '"';
}

sub reply { printf STDOUT "\0\36%s%s\n", $ENV{CADDIE_MARK}, @_; STDOUT->flush }

# Way 0 takes a list of one item for that item, way 1 calls for a scalar, and way 2 always takes a list.
sub call {
    my ($way, $flags, $groups) = @_;
    reply eval {
        my @results = $flags & 2 ? loaded($source) : $answer;
        for my $group (@$groups) { @results = $way == 1 ? scalar $results[0]->(@$group) : $results[0]->(@$group) }
        my $result = @results == 1 && $way != 2 ? $results[0] : \@results;
        json([$result, (@results == 1 ? $results[0] : @results) ? 1 : 0, [$flags & 1 ? map { @$_ } @$groups : ()]]);
    } // json({ error => "$@" =~ s/\n\z//r });
}

# `reset` leaves variables such as $S and $-, so only a new process can undo those.
my $restart = $source =~ /[\$@%][A-Z]|\$[-%.;:=~\\]/ ? 'true' : 'false';
reply ref $answer eq 'CODE' ? qq({"entries":[{}],"restart":$restart}) : '{}';
# Under -Mbigint a bare 3 would be an object.
open my $calls, '<&=', '3' or die $!;
while (my $line = do { local $.; local $/ = "\n"; <$calls> }) { eval $line }
