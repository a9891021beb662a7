#!/usr/bin/env bash
# The browser that test/inspector drives.
set -euo pipefail

if ! dpkg -s chromium >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends chromium
fi
