# The client's side of src/resident/protocol.ts, in bash 3.2 and without starting a process.
state=${SHELLGATE_HOME:-$HOME/.shellgate}/resident
# Where bash has -N, it reads many bytes at once. Otherwise each byte takes several system calls.
((BASH_VERSINFO > 4)) && count=-N || count=-n

# ask_gate OPERATION BIN NAME TEXT: sets $status, and leaves the rest of the answer on descriptor 3.
ask_gate() {
  local format port hello proof given
  read -r format port hello proof _ <"$state/address" && [[ $format == 1 ]] || return
  exec 3<>"/dev/tcp/127.0.0.1/$port" || return
  printf '%s\n' "$hello" >&3
  read -r -t 2 $count 44 given <&3 && [[ ${given:0:32} == "$proof" ]] || return
  exec 4<>"$state/calls/${given:32}" || return
  { export -p; printf '\0%s' "$1" "$2" "$PWD" "$3" "$4" ''; } >&3
  while read -r -t 30 $count 1 status <&3; do
    [[ $status != . ]] && return
  done
  return 1
} 2>/dev/null

refuse() {
  printf 'shellgate: %s\n' "$1" >&2
  exit "$2"
}
