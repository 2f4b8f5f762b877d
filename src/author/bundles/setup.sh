#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

# gcc 12 is the first that can give unset variables a fixed pattern.
if ! gcc -ftrivial-auto-var-init=pattern -E -x c /dev/null >/dev/null 2>&1; then
    if command -v apt-get >/dev/null; then
        apt-get update
        apt-get install -y gcc libc6-dev
        apt-get install -y gcc-12 && ln -sf /usr/bin/gcc-12 /usr/local/bin/gcc
    else
        yum install -y gcc
    fi
fi

if grep -q 'by *= *.makefile' rubrics/*.toml && ! command -v make >/dev/null; then
    if command -v apt-get >/dev/null; then
        apt-get update
        apt-get install -y make
    else
        yum install -y make
    fi
fi

chmod 755 grader
# Compiles the runtime now, so that no student waits for it.
XDG_CACHE_HOME="$PWD/.cache" ./grader verify rubrics/*.toml --quick
