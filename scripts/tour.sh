#!/bin/sh
# Shows the main job with the `clarify` program given, on a copy of the sample projects.
set -eu
program=$(realpath "$1")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R "$(dirname "$0")/../fixtures/projects/subscription-billing" "$copy"
cd "$copy/subscription-billing"
export CLARIFY_DATA_DIR="$copy/data"
file=context/clarifications.md
cp $file "$copy/stale.md"

say() { printf '\n# %s\n' "$1"; }
# Exit code 1 only means "blocked".
clarify() { echo "\$ clarify $*"; "$program" "$@" || [ $? = 1 ]; }

say "An agent has asked its questions, and must wait."
clarify check
say "You answer one, and take its recommendations for the rest."
clarify answer $file Q1 --choice B --text "Paused plans do not count"
clarify autofill $file --must-answer
say "The agent overwrites the file from an old copy. Clarify notices."
cp "$copy/stale.md" $file
clarify check
say "One command puts every answer back, and the agent can go on."
clarify restore $file | head -n 4
clarify check
