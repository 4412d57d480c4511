#!/bin/sh
# C-Vise's test of the candidate in the working folder. It asks the smallptcl that started C-Vise,
# whose drivers are loaded already.
mkfifo answer || exit 1
exec 3<>answer
printf '%s\0' "$PWD" >"$QUESTIONS"
read -r status <&3
exit "$status"
