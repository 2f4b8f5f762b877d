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

# Takes a program that the assignment needs, and its package for apt and for yum.
need() {
    if ! command -v "$1" >/dev/null; then
        if command -v apt-get >/dev/null; then
            apt-get update
            apt-get install -y "$2"
        else
            yum install -y "$3"
        fi
    fi
}
if grep -qE "language *= *.c\+\+." rubrics/*.toml; then
    need g++ g++ gcc-c++
elif grep -qE "language *= *.python." rubrics/*.toml; then
    need python3 python3 python3
fi
if grep -q 'by *= *.makefile' rubrics/*.toml; then
    need make make make
fi

chmod 755 grader
# Compiles the runtime now, so that no student waits for it.
XDG_CACHE_HOME="$PWD/.cache" ./grader verify rubrics/*.toml --quick
