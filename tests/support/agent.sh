#!/bin/sh
# Plays an agent, by fixed rules. An answer that says "depends" is vague until it has a follow-up.
# One that says "unlike Q2" contradicts that one. One that says "skip this" gets no decision.
brief=$(cat)
questions() { printf '%s\n' "$brief" | sed -n '/^## The questions/,$p' | grep '^{"'; }
member() { printf '%s\n' "$question" | sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }
opposed() { member answer | sed -n 's/.*unlike \(Q[0-9]*\).*/\1/p'; }

# Prints what a function makes of each line, with commas between.
list() { while read -r question; do $1; done | paste -s -d , -; }

verdict() {
  case $question in
    *'"answer":'*unlike\ Q*) kind=contradictory ;;
    *'"answer":'*epends*'"follow_ups"'*) kind=clear ;;
    *'"answer":'*epends*) kind=vague ;;
    *'"answer":'*) kind=clear ;;
    *) kind=not_answered ;;
  esac
  printf '{"question_id": "%s", "verdict": "%s"' "$(member id)" $kind
  [ $kind = contradictory ] && printf ', "contradicts": "%s", "reason": "They cannot both hold."' "$(opposed)"
  [ $kind = vague ] && printf ', "reason": "It does not say on what."'
  echo '}'
}

decision() {
  n=$((n + 1))
  printf '{"id": "D%s", "title": "%s", "original_question": "%s", "source": ["%s"], ' \
    $n "$(member title)" "$(member title)" "$(member id)"
  printf '"decision": "%s", "implication": "Build it so.", "status": "resolved"}\n' "$(member answer)"
}

follow_up() {
  printf '{"id": "R%s.1", "parent_question_id": "Q%s", "title": "Exceptions to answer %s?",' "$question" "$question" "$question"
  printf '"text": "The answer names none.", "recommendation": "B", "choices": ['
  echo '{"id": "A", "text": "There are some"}, {"id": "B", "text": "There are none"}]}'
}

case $CLARIFY_BRIEF in
  test) echo ready; exit ;;
  explain)
    own=$(printf '%s\n' "$brief" | sed -n '/^## Their own question/,/^## User/p' | grep '?')
    echo "It asks which **you** would pick.${own:+ You asked: $own}"
    exit ;;
  evaluation) reply="{\"per_question\": [$(questions | list verdict)]}" ;;
  decisions)
    decisions=$(questions | grep '"answer":' | grep -v 'skip this' | list decision)
    reply="{\"version\": \"1\", \"metadata\": {\"round\": 1}, \"decisions\": [$decisions]}" ;;
  *)
    ids='/^## Answers to follow up/,/^## Clear answers/s/^- Q\([0-9]*\) .*/\1/p'
    reply="[$(printf '%s\n' "$brief" | sed -n "$ids" | list follow_up)]" ;;
esac
printf 'Here you are:\n```json\n%s\n```\n' "$reply"
