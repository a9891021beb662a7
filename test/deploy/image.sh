#!/usr/bin/env bash
# Checks a built image under a container engine, with no network: test/deploy/image.sh [ENGINE [IMAGE]]
set -euo pipefail
engine=${1:-docker} image=${2:-soundstage} name=soundstage-check-$$
trap '"$engine" rm -f "$name" >/dev/null 2>&1; "$engine" volume rm -f "$name" >/dev/null' EXIT

inside() { "$engine" exec "$name" "$@"; }
until_ready() {
  until inside curl -fs -o /dev/null http://127.0.0.1:8000/api/platform/ready; do
    [ "$("$engine" inspect -f '{{.State.Running}}' "$name")" = true ] || { "$engine" logs "$name" && exit 1; }
    sleep 1
  done
}
expect() {
  [[ $2 == *"$3"* ]] || { printf 'FAILED: %s. Expected %s in:\n%s\n' "$1" "$3" "$2" >&2 && exit 1; }
  echo "ok $1"
}
settings=(--network none -e SOUNDSTAGE_API_KEY=a-key -v "$name:/var/lib/soundstage")
start() { "$engine" run -d --name "$name" "${settings[@]}" "$image" >/dev/null && until_ready; }

expect "it refuses to start with no key" "$("$engine" run --rm --network none "$image" 2>&1)" "Set SOUNDSTAGE_API_KEY"
start
expect "it is not root" "$(inside id)" "uid=10001"
expect "it refuses a volume in use" "$("$engine" run --rm "${settings[@]}" "$image" 2>&1)" "Another container"

id=$(inside soundstage env create --template slack_default | awk 'NR == 1 { print $2 }')
inside soundstage run --env "$id" -- curl -s https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=Kept >/dev/null 2>&1
ca=$(inside curl -fs http://127.0.0.1:8000/ca.pem)
survives() { expect "the data survives $1" "$(inside soundstage env diff "$id")" '"Kept"'; }

"$engine" stop --time 30 "$name" >/dev/null
expect "it stops cleanly" "status $("$engine" inspect -f '{{.State.ExitCode}}' "$name")" "status 0"
"$engine" start "$name" >/dev/null && until_ready
survives "a restart"

"$engine" kill "$name" >/dev/null
"$engine" rm -f "$name" >/dev/null
start
survives "a kill, in a new container"
expect "the CA is the same" "$(inside curl -fs http://127.0.0.1:8000/ca.pem)" "$ca"
