# shellcheck shell=bash
# Completes formic's commands, options, games and house bots, by asking formic.

_formic() {
    local line=${COMP_LINE:0:COMP_POINT} choice
    # bash also ends a word at ":" and "=", and replaces only the part after them, which is $2.
    local word=${line##* }
    local kept=${word%"$2"}
    COMPREPLY=()
    while IFS=$'\t' read -r choice _; do
        COMPREPLY+=("${choice#"$kept"}")
    done < <("${1/#\~/$HOME}" complete -- "$line" 2>/dev/null)
}

complete -o default -F _formic formic
