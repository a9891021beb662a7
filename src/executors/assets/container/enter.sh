# A container's first command: sh enter.sh PORT LIFELINE COMMAND...
# Starts a bridge from PORT to the proxy's Unix socket, in whichever language the image has, then becomes COMMAND.
here=${0%/*}
port=$1
lifeline=$2
shift 2

bridge() {
  if command -v python3 >/dev/null; then
    exec python3 -I "$here/bridge.py" "$@"
  elif command -v node >/dev/null; then
    NODE_OPTIONS='' exec node "$here/bridge.cjs" "$@"
  elif command -v perl >/dev/null; then
    exec perl "$here/bridge.pl" "$@"
  fi
  echo "The image needs one of python3, node and perl." >&2
}

# The bridge closes its output once it listens. It must outlive a signal that is meant for the command.
[ "$(trap '' INT TERM HUP QUIT USR1 USR2; bridge "$port" "$here/proxy" "$lifeline" $$ </dev/null &)" = ready ] || exit 125

. "$here/variables.sh"
exec "$@"
