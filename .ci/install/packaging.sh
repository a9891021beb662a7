#!/usr/bin/env bash
# What checks the files in deploy/, and what .ci/installation and the manual's commands use.
set -euo pipefail

tools=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}
mkdir -p "$tools"

packages=(bubblewrap curl git iproute2 procps python3-venv util-linux)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

[ -x "$tools/node24/bin/node" ] || micromamba create -q -y -p "$tools/node24" -c conda-forge nodejs=24
[ -x "$tools/compose/bin/docker-compose" ] || micromamba create -q -y -p "$tools/compose" -c conda-forge docker-compose

venv=$tools/kubernetes-validate
if [ ! -e "$venv/complete" ]; then
  /usr/bin/python3 -m venv --clear "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check kubernetes-validate==1.37.0
  touch "$venv/complete"
fi
