# driver.sh once|stateful: runs the files of code that standard input names. See executors/session.ts.
# Each runs in a subshell that hands on its state, so that `exit` and `set -e` end the call and not the session.
_ss_here=${0%/*}
_ss_state=/dev/null
[ "$1" = stateful ] && _ss_state=$(mktemp "$_ss_here/state.XXXXXX" 2>/dev/null || mktemp)
set --

# Node's pipes are sockets, on which /dev/stdout and /dev/stderr cannot be opened.
exec > >(exec cat 2>/dev/null)
_ss_copiers=$!
exec 2> >(exec cat >&2)
_ss_copiers="$_ss_copiers $!"

_ss_host_tool() {
  local name=$1 fields=() argument reply
  shift
  for argument; do fields+=(--data-urlencode "argument=$argument"); done
  reply=$(curl -qsS --noproxy '*' --unix-socket "$_ss_here/tools.sock" -X POST -w '%{http_code}' \
    ${fields[@]+"${fields[@]}"} "http://host/$name") || return
  if [ "${reply: -3}" != 200 ]; then
    printf '%s\n' "${reply%???}" >&2
    return 1
  fi
  printf '%s\n' "${reply%???}"
}
for _ss_name in $(<"$_ss_here/tools.txt"); do eval "$_ss_name() { _ss_host_tool $_ss_name \"\$@\"; }"; done

_ss_save() {
  { set +eux; } 2>/dev/null
  [ "$_ss_state" = /dev/null ] && return
  {
    for _ss_name in "${_ss_inherited[@]}"; do [ -n "${!_ss_name+set}" ] || echo "unset $_ss_name"; done
    while IFS= read -r _ss_name; do
      case $_ss_name in
        _ | _ss_* | BASH* | COMP_* | DIRSTACK | EPOCH* | EUID | FUNCNAME | GROUPS | HISTCMD | LINENO) ;;
        PIPESTATUS | PPID | PWD | RANDOM | SECONDS | SHELLOPTS | SRANDOM | UID) ;;
        *) declare -p "$_ss_name" ;;
      esac
    done < <(compgen -v)
    shopt -p
    declare -f
    printf 'cd %q\n' "$PWD"
  } >|"$_ss_state"
}
_ss_inherited=($(compgen -e))

while read -r _ss_mark _ss_file; do
  (
    . "$_ss_state" 2>/dev/null
    trap _ss_save EXIT
    . "$_ss_here/$_ss_file"
    # The code may have set a trap of its own.
    { _ss_status=$?; } 2>/dev/null
    _ss_save
    exit "$_ss_status"
  ) </dev/null
  printf '%s%d\n' "$_ss_mark" $?
  printf '%s\n' "$_ss_mark" >&2
done

# All that is left is killed when this ends, and output that is still on its way would be lost.
exec >/dev/null 2>&1
wait $_ss_copiers
