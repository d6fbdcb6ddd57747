#!/bin/sh
# Shows the main job with the `clarify` program given, on a copy of the sample projects.
set -eu
program=$(realpath "$1")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R "$(dirname "$0")/../fixtures/projects/subscription-billing" "$copy"
cd "$copy/subscription-billing"
file=context/clarifications.md
cp $file "$copy/stale.md"

say() { printf '\n# %s\n' "$1"; }
# Exit code 1 only means "blocked". The tour plays both parts, whoever has started it.
run() { env -i CLARIFY_DATA_DIR="$copy/data" CLARIFY_USER=You "$@" || [ $? = 1 ]; }
clarify() { echo "you$ clarify $*"; run "$program" "$@"; }
agent() { echo "agent$ clarify $*"; run AI_AGENT=tour "$program" "$@"; }

say "An agent has asked its questions, and must wait. It cannot answer for you."
agent check
agent autofill $file
say "You answer one, and take its recommendations for the rest."
clarify answer $file Q1 --choice B --text "Paused plans do not count"
clarify autofill $file --must-answer
say "The agent overwrites the file from an old copy. Clarify notices, and one command puts every answer back."
cp "$copy/stale.md" $file
clarify check
clarify restore $file | head -n 4
say "The agent goes on only once you have sent."
agent check
clarify send
agent check
