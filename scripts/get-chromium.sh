#!/bin/sh
# Makes sure that the tests find a Chromium. The argument is the Python that has Playwright.
set -eu

if "$1" -c 'from mkdocs_webmcp._internal.chromium import find_browser; raise SystemExit(not find_browser())'
then
  exit 0
fi
# Debian's own build where we may install it. Ubuntu has Chromium only as a snap.
if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
else
  "$1" -m playwright install chromium --no-shell
fi
