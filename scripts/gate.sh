#!/bin/sh
# The gate of action.yml. Run it in a checkout: gate.sh PROTECTED_BRANCH [FOLDER]
set -eu

# Only the branch's history tells that a receipt has gone from it.
deepen=$(git rev-parse --is-shallow-repository | sed -n 's/true/--unshallow/p')
git fetch --quiet --no-tags ${deepen:+"$deepen"} origin "+refs/heads/$1:refs/remotes/origin/$1"
git remote set-head origin "$1"

status=0
summary=$(clarify gate -- "${2:-.}") || status=$?
printf '%s\n' "$summary"
# GitHub drops a summary of over 1 MiB.
printf '%s\n' "$summary" | head -c 1000000 >> "${GITHUB_STEP_SUMMARY:-/dev/null}"
exit "$status"
