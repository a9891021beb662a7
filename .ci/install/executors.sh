#!/usr/bin/env bash
# The sandboxes that test/client runs code in, and a Python with Matplotlib for its pictures.
set -euo pipefail

tools=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}
mkdir -p "$tools"

packages=(bubblewrap catatonit curl iproute2 podman python3-venv runc util-linux)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

venv=$tools/executors-python
if [ ! -e "$venv/complete" ]; then
  /usr/bin/python3 -m venv --clear "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check httpx matplotlib
  touch "$venv/complete"
fi
