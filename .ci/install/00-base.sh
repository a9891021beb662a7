#!/usr/bin/env bash
# Postgres, and the programs that the other scripts and the server's tests use.
set -euo pipefail

packages=(ca-certificates curl git postgresql procps)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get -o DPkg::Lock::Timeout=600 update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${packages[@]}"
fi

if ! command -v micromamba >/dev/null; then
  echo "Install micromamba first: Node 24 and Python 3.13 come from conda-forge." >&2
  exit 1
fi
