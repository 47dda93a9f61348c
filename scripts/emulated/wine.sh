#!/usr/bin/env bash
# Run a Windows program. Python does not start under Wine 8 if a standard stream is a file, hence the pipes.
set -o pipefail
unset PYTHONDONTWRITEBYTECODE # or each of the tests' processes would compile every library afresh
: | WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" wine "$@" 2>&1 | cat
