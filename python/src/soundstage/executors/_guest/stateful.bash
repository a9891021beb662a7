# Usage: bash stateful.bash STATE CODE. Runs CODE between loading and saving the shell's state.
__state=$PWD/$1
__code=$PWD/$2
set --

# What a call was started with, such as the proxy's address, belongs to that call alone.
__names=$(compgen -v)
__given=$'\n'$(for __name in $__names; do declare -p "$__name" 2>/dev/null; done)$'\n'

__save() {
  { set +eux; } 2>/dev/null
  local IFS=$'\n' __name __line
  {
    for __name in $(compgen -v); do
      case $__name in
        _ | __code | __given | __line | __name | __names | __state | IFS | PWD) continue ;;
        BASH* | COMP_* | DIRSTACK | EPOCH* | FUNCNAME | GROUPS | HISTCMD | LINENO) continue ;;
        PIPESTATUS | RANDOM | SECONDS | SHELLOPTS | SRANDOM) continue ;;
      esac
      __line=$(declare -p "$__name" 2>/dev/null)
      [[ $__given == *$'\n'"$__line"$'\n'* ]] || printf '%s\n' "$__line"
    done
    unset -f __save
    declare -f
    printf 'builtin cd -- %q\n' "$PWD"
  } >|"$__state"
}

[[ -f $__state ]] && source "$__state"
trap __save EXIT
# A subshell that is forked for `&` or `|` drops the trap, so only this shell saves.
source "$__code"
