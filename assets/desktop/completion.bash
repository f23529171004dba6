# shellcheck shell=bash
# Completes Rigscope's commands, and the options that its help lists.
_rigscope() {
    local word=${COMP_WORDS[COMP_CWORD]} commands="info pose render export check diff run thumbnail" command=() offered
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")
    if [[ $word == -* ]]; then
        offered=$("$1" "${command[@]}" --help | grep -oE '^ +(-[a-z], *)?--[a-z-]+' | grep -oE -- '--[a-z-]+')
    elif [[ $COMP_CWORD -eq 1 ]]; then
        offered=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$word")
}
complete -o default -F _rigscope rigscope
