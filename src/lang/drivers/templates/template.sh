# shellcheck shell=bash
# Loads a function of Bash or zsh, and runs each line of calls that caddie writes for it.

caddie_mark=${CADDIE_MARK:?}
unset CADDIE_MARK
caddie_reply() { builtin printf '\0\036%s\n' "$caddie_mark$1"; }

# Its result is what it prints, or in way 1 its status.
caddie_report() {
    if [[ $1 == 1 ]]; then caddie_reply "[$2,$((!$2))]"; else caddie_reply "[null,$((!$2))]"; fi
}

caddie_call() {
    builtin echo "$1" >&4
    "${caddie_answer:?}" "${@:2}" 3<&- 4>&- 5>&-
    caddie_report "$1" "$?"
}

caddie_serve() {
    if [[ $caddie_options == *e* ]]; then set -e; fi
    while IFS= builtin read -r -u 3 caddie_line; do builtin eval "$caddie_line"; done
    builtin echo end >&4
}

# shellcheck disable=SC1091
source ./main.sh
caddie_reply '{"entries":[{}],"restart":true}'
exec 5>&1
caddie_options=$-
set +e
# Calls share a subshell, and so its variables. If one ends it, as `exit` does, its reply is made here.
for (( ; ; )); do
    caddie_ways=$(caddie_serve 4>&1 >&5)
    caddie_status=$?
    if [[ $caddie_ways == *end ]]; then break; fi
    caddie_report "${caddie_ways: -1}" "$caddie_status"
done
