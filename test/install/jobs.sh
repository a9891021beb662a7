#!/usr/bin/env bash
# Runs the main job and its Linear twin in one setting. .ci/installation starts it as root, in new network, mount and
# process namespaces, from the folder that holds the installations.
set -euo pipefail
checkout=$1 source=$2 user=$3 node=$4 store=$5 more=${6-}
work=$(dirname "$0")
setting="from $source, as $user, on Node $node, with $store"
[ $$ = 1 ] || { echo "This hides folders, so it must run in namespaces of its own." >&2 && exit 1; }

ip link set lo up
cd "$work/$source"
mount -t tmpfs none "$checkout"
if [ "$store" = pglite ]; then mount -t tmpfs none /usr/lib/postgresql; fi

home=$(mktemp -d "$work/home-XXXXXX")
mkdir -m 1777 "$home/tmp"
chown "$user" "$home"
chmod 755 "$home"

as_user() {
  setpriv --reuid "$user" --regid "$(id -g "$user")" --clear-groups \
    env -i HOME="$home" TMPDIR="$home/tmp" OPENSSL_CONF="$OPENSSL_CONF" \
    PATH="$PWD/node_modules/.bin:$work/node$node/bin:/usr/bin:/bin" "$@"
}
output=
fail() {
  printf 'FAILED %s: %s\n%s\n' "$setting" "$1" "$output" >&2
  exit 1
}
expect() {
  local wanted
  for wanted; do [[ $output == *"$wanted"* ]] || fail "expected $wanted"; done
}

output=$(as_user node --version)
expect "v$node."

output=$(as_user soundstage run --template slack_default -- \
  curl -s https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=Hello 2>&1) || fail "Slack's job"
expect '"ok":true' "+ slack.messages" '"Hello"' "1 added, 0 changed, 0 removed"

# This one also says which store is behind it, which proves that Postgres was found or hidden as meant.
mutation='mutation { issueCreate(input: {teamId: \"7ea30000-0000-4000-8000-000000000001\", title: \"Hello\"}) { success } }'
output=$(as_user soundstage run --template linear_default -- \
  sh -c 'pgrep -x postgres >/dev/null && echo store=postgres || echo store=pglite; exec "$@"' sh \
  curl -s https://api.linear.app/graphql --json "{\"query\": \"$mutation\"}" 2>&1) || fail "Linear's job"
expect '"success":true' "+ linear.issues" '"Hello"' "store=$store"

if [ "$more" = plugin ]; then
  # Where no node_modules lies above the plug-in.
  plugin=$home/acme
  output=$(as_user soundstage plugin init "$plugin" --name acme --host api.acme.example 2>&1) || fail "plugin init"
  output=$(as_user soundstage eval acme-bench --plugin "$plugin" --solutions --out "$home/results" 2>&1) || fail "eval"
  expect "Pass rate: 100%"
  output=$(as_user soundstage run --plugin "$plugin" --template acme_default -- \
    curl -s -w ' status=%{http_code}' https://api.acme.example/items --json '{"name": "Lamp"}' 2>&1) || fail "its job"
  expect status=201 "+ acme.items" '"Lamp"'
fi

output=$(pgrep -a -x postgres || true; ls -A "$home/tmp")
[ -z "$output" ] || fail "something was left behind"
echo "ok $setting"
