#!/bin/bash -p
# hook.sh [NODE] BIN hook HOST: has the resident gate answer a host's call. If it does not, runs the arguments instead.
. "${BASH_SOURCE%/*}/connect.sh" || exit 2

read_all() {
  if [[ $count == -N ]]; then
    read -r -t 10 -N 20000000 text
    (($? < 128))
  else
    text=$(/bin/cat && echo .) && text=${text%.}
  fi
}

read_all || refuse 'the input of the hook never ended, so this is refused.' 2
input=$text
if ask_gate hook "${*:$#-2:1}" "${!#}" "$input" && [[ $status == A ]] && read_all <&3 && [[ $text == *. ]]; then
  printf %s "${text%.}"
  exit
fi
exec 3>&- 4>&-
printf %s "$input" | "$@"
