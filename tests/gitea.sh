#!/bin/sh
# Asks and answers across a real Gitea on loopback, whose default branch is protected.
# It needs gitea, curl, jq and clarify on the PATH. `make gitea` runs it.
set -eu
unset CLAUDECODE AI_AGENT
work=$(mktemp -d)
site=http://127.0.0.1:${PORT:-38417}
url=$site/dana/shop.git
cd "$work"

cat >app.ini <<INI
WORK_PATH = $work/gitea
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${site##*:}
ROOT_URL = $site/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
INI
export GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT=true
gitea -c "$work/app.ini" migrate >gitea.log
for name in dana pat; do
  gitea -c "$work/app.ini" admin user create --username $name --password open-sesame \
    --email $name@example.com --must-change-password=false >>gitea.log
done
gitea -c "$work/app.ini" web >>gitea.log 2>&1 &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT

api() {
  curl --fail --silent --show-error --noproxy '*' --retry 30 --retry-connrefused --retry-delay 1 -u dana:open-sesame \
    -H 'Content-Type: application/json' -X "$1" -d "$3" "$site/api/v1/$2" >/dev/null
}
# The computer, and the login that its git has.
on() {
  mkdir -p "$work/$1" && cd "$work/$1"
  export CLARIFY_DATA_DIR="$work/$1.data" CLARIFY_USER="$1" GIT_CONFIG_GLOBAL="$work/$1.config"
  git config --global user.name "$1"
  git config --global user.email "$1@example.com"
  git config --global credential.helper "!echo username=$2 && echo password=open-sesame && :"
}
says() {
  wanted=$1 && shift
  said=$("$@" 2>&1) || true
  case $said in *"$wanted"*) echo "ok: $wanted" ;; *) echo "$* says: $said" && exit 1 ;; esac
}
file_on() { clarify remote sync --json | jq -r ".projects[] | select(.branch == \"$1\") | .files[0]"; }

api POST user/repos '{"name": "shop", "private": true, "default_branch": "main"}'
on Pat pat
key=$(clarify whoami --json | jq -r .key)
says "no access" clarify remote add "$url"
api PUT repos/dana/shop/collaborators/pat '{"permission": "write"}'

on Dana dana
git init -q -b main && git remote add origin "$url"
mkdir kites && printf '### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Silk\n\n**Answer:**\n' >kites/clarifications.md
clarify share >/dev/null && clarify people add Pat "$key" >/dev/null
git add -A && git commit -qm Share && git push -q origin main
api POST repos/dana/shop/branch_protections '{"rule_name": "main", "enable_push": false}'

on Pat pat
says kites/clarifications.md clarify remote add "$url"
clarify answer "$(file_on main)" Q1 --choice A >/dev/null
file=$(file_on main)
says "the branch is protected" clarify send "$file"

on Robo dana
git clone -q --depth 1 "$url" .
says "could not be pushed: the branch is protected" sh -c \
  'echo "{\"questions\": [{\"text\": \"Why?\"}]}" | clarify ask --remote'
git clean -qfd && git switch -qc claude/kites
says "The questions are pushed" clarify wait --remote --timeout 0
api POST repos/dana/shop/pulls '{"head": "claude/kites", "base": "main", "title": "Kites"}'
clarify wait --remote --timeout 60 >"$work/waited" 2>&1 &
agent=$!

on Pat pat
file=$(file_on claude/kites)
clarify answer "$file" Q1 --choice B >/dev/null
says "$site/dana/shop/pulls/1" clarify send "$file"
wait $agent
says Ready cat "$work/waited"

on CI dana
git clone -q --branch claude/kites "$url" .
says "| Silk | Pat |" clarify gate
says "everything is as a person sent it" clarify gate
