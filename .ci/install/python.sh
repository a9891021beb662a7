#!/usr/bin/env bash
# What .ci/python needs: a virtual environment, and the programs that make sandboxes.
set -euo pipefail

tools=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}
venv=$tools/python
requirements=$(dirname "$0")/../../python/requirements-dev.txt
mkdir -p "$tools"

packages=(bubblewrap catatonit curl git iproute2 podman python3-venv runc util-linux)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

if ! cmp -s "$requirements" "$venv/installed.txt"; then
  /usr/bin/python3 -m venv --clear "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check uv
  "$venv/bin/uv" pip install -q --system-certs --python "$venv/bin/python" -r "$requirements"
  cp "$requirements" "$venv/installed.txt"
fi
