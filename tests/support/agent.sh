#!/bin/sh
# Plays an agent: reads a brief, and asks one follow-up about each question that it lists.
ids=$(sed -n '/^## Answers to follow up/,/^## Clear answers/s/^- Q\([0-9]*\) .*/\1/p')
printf 'Here they are:\n```json\n['
for id in $ids; do
  printf '%s{"id": "R%s.1", "parent_question_id": "Q%s", "title": "Exceptions to answer %s?",' "$comma" "$id" "$id" "$id"
  printf '"text": "The answer names none.", "recommendation": "B", "choices": ['
  printf '{"id": "A", "text": "There are some"}, {"id": "B", "text": "There are none"}]}'
  comma=,
done
printf ']\n```\n'
