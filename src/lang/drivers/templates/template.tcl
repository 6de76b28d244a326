# Loads a Tcl procedure or lambda, and runs each line of calls that caddie writes for it.

set mark "\0\x1e$env(CADDIE_MARK)"
unset env(CADDIE_MARK)
fconfigure stdout -encoding utf-8

proc reply {text} {
    puts "$::mark$text"
    flush stdout
}

proc quoted {text} {
    binary scan [encoding convertto unicode $text] tu* units
    return "\"[join [lmap unit $units {format {\u%04x} $unit}] {}]\""
}

# All values are texts, so the way of calling says how many levels of list there are.
proc json {value levels} {
    if {$levels > 0} {
        return "\[[join [lmap item $value {json $item [expr {$levels - 1}]}] ,]\]"
    }
    # A number would lose the zeros of 007 or 2.50.
    if {[regexp {^-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+][0-9]+)?$} $value] && $value eq $value + 0} {
        return $value
    }
    return [quoted $value]
}

# The answer has an interpreter of its own, so it may take any name, and rename any command.
proc load_answer {} {
    catch {interp delete answer}
    interp create answer
    interp recursionlimit answer 100000
    interp alias answer caddie_answer {} set ::command
    answer eval {source -encoding utf-8 main.tcl}
    set known [answer eval [list namespace which [lindex $::command 0]]]
    if {[llength $::command] == 2 && $known eq {}} {
        set ::command [list apply $::command]
    } elseif {[llength [lindex $::command 0]] > 1} {
        set ::command [list apply {*}$::command]
    }
}

proc call {way flags arguments} {
    if {$flags & 2} {load_answer}
    set result [answer eval [list {*}$::command {*}$arguments]]
    if {[catch {expr {!!$result}} truth]} {set truth null}
    reply "\[[json $result $way],$truth\]"
}

load_answer
reply {{"entries":[{}]}}
set requests [open /dev/fd/3]
while {[gets $requests line] >= 0} {
    # tclint-disable-next-line command-args
    if {[catch $line error]} {reply "{\"error\":[quoted $error]}"}
}
