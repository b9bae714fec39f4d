#!/bin/sh
# Makes sure that Firefox, WebKit, their drivers and a virtual screen are there.
# The argument is the folder in which geckodriver goes, if it is not on PATH.
set -eu

has() { command -v "$1" >/dev/null; }

if ! { has firefox-esr || has firefox; } || ! has WebKitWebDriver || ! has xvfb-run; then
  packages="firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core"
  if [ "$(id -u)" != 0 ] || ! grep -qs '^ID=debian' /etc/os-release; then
    echo "Install these, or your system's packages for them: $packages" >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
fi

# Debian has no geckodriver.
if ! has geckodriver && [ ! -x "$1/bin/geckodriver" ]; then
  if ! has micromamba; then
    echo "Put geckodriver on PATH, or install micromamba, which gets it from conda-forge." >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$1" --channel conda-forge geckodriver
fi
