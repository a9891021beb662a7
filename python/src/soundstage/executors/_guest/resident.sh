# Stays in a restricted sandbox, and runs a command for each line of input. Usage: sh resident.sh FOLDER
# The host writes FOLDER/command, and reads the named pipes FOLDER/stdout and FOLDER/stderr.

# `kill -1` below must mean the sandbox's processes alone. In there, bubblewrap's own is the first and this the second.
[ $$ = 2 ] || { echo "resident.sh runs only in a restricted sandbox" >&2; exit 125; }
__folder=$1
exec 2>/dev/null
# Code often ends its own process group, which is this one's too.
trap : HUP INT QUIT TERM

while read -r __line; do
  . "$__folder/command"
  command -v "$1" >/dev/null || { echo missing; continue; }
  echo started
  (exec "$@" </dev/null >"$__folder/stdout" 2>"$__folder/stderr")
  __status=$?
  kill -KILL -1
  echo "$__status"
done
