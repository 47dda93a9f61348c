#!/bin/sh
# Install these Debian packages, unless they are all there.
set -eu
dpkg --status "$@" >/dev/null 2>&1 && exit
if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "These Debian packages are needed, which only root can install: $*" >&2
    exit 1
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
