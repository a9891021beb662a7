#!/usr/bin/env bash
# Hugging Face datasets, which test/suites loads each export with.
set -euo pipefail

venv=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}/datasets
[ -e "$venv/complete" ] && exit 0

if ! dpkg -s python3-venv >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends python3-venv
fi
/usr/bin/python3 -m venv --clear "$venv"
"$venv/bin/pip" install -q --disable-pip-version-check datasets
touch "$venv/complete"
