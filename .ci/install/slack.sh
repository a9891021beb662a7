#!/usr/bin/env bash
# Slack's Python client, and what runs it in a network namespace, for test/services/slack.
set -euo pipefail

venv=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}/slack-python

packages=(iproute2 python3-venv util-linux)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

if [ ! -e "$venv/complete" ]; then
  /usr/bin/python3 -m venv --clear "$venv"
  "$venv/bin/pip" install -q --disable-pip-version-check 'slack_sdk>=3.42,<4' aiohttp
  touch "$venv/complete"
fi
