# shellcheck shell=bash
# Loads a function of Bash or zsh, and runs each line of calls that caddie writes for it.

caddie_mark=${CADDIE_MARK:?}
unset CADDIE_MARK
caddie_reply() { printf '\0\036%s\n' "$caddie_mark$1"; }

# Its result is what it prints, or else its status. A subshell keeps each call from the next.
caddie_call() {
    ("${caddie_answer:?}" "$@") 3<&-
    caddie_reply "[null,$((!$?))]"
}

caddie_status() {
    ("${caddie_answer:?}" "$@") 3<&-
    caddie_reply "[$?,$((!$?))]"
}

# shellcheck disable=SC1091
source ./main.sh
caddie_reply '{"entries":[{}]}'
while IFS= builtin read -r -u 3 caddie_line; do eval "$caddie_line"; done
