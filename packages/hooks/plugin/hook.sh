#!/bin/bash -p
# hook.sh [NODE] BIN hook HOST: has the resident gate answer a host's call. If it does not, runs the arguments instead.
. "${BASH_SOURCE%/*}/connect.sh" || exit 2

read_all() {
  if [[ $_count == -N ]]; then
    read -r -N 20000000 _text || :
  else
    _text=$(/bin/cat && echo .) && _text=${_text%.}
  fi
}

# A time-out on `read` costs two system calls for each character, so a second process watches over a long input.
read_input() {
  local _late='the input of the hook never ended, so this is refused.'
  _input=
  if [[ $_count == -N ]]; then
    read -r -t 10 -N 1000 _input
    case $? in 0) ;; 1) return ;; *) refuse "$_late" 2 ;; esac
    trap 'refuse "$_late" 2' ALRM
    exec 5> >(exec >&- 2>&- 3>&-; read -r -t 10 || (($? < 128)) || kill -s ALRM $$)
  fi
  read_all || refuse "$_late" 2
  _input+=$_text
  exec 5>&-
}

call_gate
_called=$?
read_input
if ((_called == 0)) && ask_gate hook "${*:$#-2:1}" "${!#}" "$_input" && [[ $_status == A ]] && read_all <&3 && [[ $_text == *. ]]; then
  printf %s "${_text%.}"
  exit
fi
exec 3>&- 4>&-
printf %s "$_input" | "$@"
