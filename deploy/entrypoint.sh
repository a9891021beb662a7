#!/bin/sh
# Runs `soundstage` with the container's arguments.
set -eu

# Postgres guards its folder with a process id, which means nothing in another container: it lets a second container
# in, and may shut out the successor of one that was killed. A lock on the volume does neither.
if [ "${1-}" = serve ] && [ -z "${SOUNDSTAGE_DATABASE_URL-}${DATABASE_URL-}" ] && [ -w "$SOUNDSTAGE_DATA_DIR" ]; then
  exec 9>"$SOUNDSTAGE_DATA_DIR/container.lock"
  if ! flock --nonblock 9; then
    echo "soundstage: Another container is using $SOUNDSTAGE_DATA_DIR. Stop it, or give this one a volume of its own." >&2
    exit 1
  fi
  rm -f "$SOUNDSTAGE_DATA_DIR/postgres/postmaster.pid"
fi
exec soundstage "$@"
