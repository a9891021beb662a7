#!/usr/bin/env bash
# A third party's MCP server for Linear, which test/services/linear runs. It has an install script, so it is no dependency.
set -euo pipefail

folder=${SOUNDSTAGE_TOOLS:-$HOME/.cache/soundstage-tools}/mcp-linear
[ -e "$folder/complete" ] && exit
mkdir -p "$folder"
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --save-exact --loglevel=error \
  @tacticlaunch/mcp-linear@1.4.3 @linear/sdk@88.3.0
touch "$folder/complete"
