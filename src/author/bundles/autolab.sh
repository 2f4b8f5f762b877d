#!/usr/bin/env bash
# Grades the one file that Autolab put beside the Makefile, whatever it is called.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

mkdir "$here/submission"
find . -maxdepth 1 -type f ! -name Makefile ! -name autograde.tar ! -name autograde-Makefile \
    -exec cp {} "$here/submission/" \;
rm -f autograde.tar
chmod go-rwx "$here"

cd "$here"
XDG_CACHE_HOME="$here/.cache" ./grader check submission --assignment rubrics/*.toml --for autolab
