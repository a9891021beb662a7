#!/usr/bin/env bash
# The clients that test/capture runs through the proxy.
set -euo pipefail

tools=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}
mkdir -p "$tools"

packages=(ca-certificates curl git iproute2 php-cli php-curl python3-venv ruby util-linux wget)
command -v go >/dev/null || packages+=(golang-go)
command -v javac >/dev/null || packages+=(default-jdk-headless)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

[ -x "$tools/node24/bin/node" ] || micromamba create -q -y -p "$tools/node24" -c conda-forge nodejs=24
[ -x "$tools/python313/bin/python" ] || micromamba create -q -y -p "$tools/python313" -c conda-forge python=3.13 pip

with_clients() {
  local python=$1 venv=$tools/$2
  [ -e "$venv/complete" ] && return
  "$python" -m venv --clear "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check requests httpx aiohttp slack_sdk
  touch "$venv/complete"
}
with_clients /usr/bin/python3.11 capture-python311
with_clients "$tools/python313/bin/python" capture-python313
