# The host's functions, as commands. Arguments are strings; a result is printed bare if it is one, and else as JSON.
__host_tool() {
  local name=$1 argument reply form=(--data '')
  shift
  for argument; do form+=(--data-urlencode "argument=$argument"); done
  reply=$(curl --silent --show-error --noproxy '*' --unix-socket "${BASH_ENV%/*}/host-tools.sock" \
    --header Expect: "${form[@]}" --write-out '%{http_code}' "http://localhost/$name") || return
  [[ $reply == *200 ]] || { printf '%s\n' "${reply%???}" >&2; return 1; }
  printf '%s\n' "${reply%???}"
}

for __name in $(<"${BASH_ENV%/*}/host-tools.txt"); do
  eval "$__name() { __host_tool $__name \"\$@\"; }"
done
