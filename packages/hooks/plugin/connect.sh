# The client's side of src/resident/protocol.ts, in bash 3.2 and without starting a process.
# These scripts' variables start with an underscore, so that none replaces one that the user has exported.
_state=${SHELLGATE_HOME:-$HOME/.shellgate}/resident
# Where bash has -N, it reads many bytes at once. Otherwise each byte takes several system calls.
((BASH_VERSINFO > 4)) && _count=-N || _count=-n

# The gate prepares its greeting while the caller goes on.
call_gate() {
  read -r _format _port _hello _proof _ <"$_state/address" && [[ $_format == 1 ]] &&
    exec 3<>"/dev/tcp/127.0.0.1/$_port" && printf '%s\n' "$_hello" >&3
} 2>/dev/null

# ask_gate OPERATION BIN NAME TEXT, after call_gate: sets $_status, and leaves the rest of the answer on descriptor 3.
ask_gate() {
  read -r -t 2 $_count 44 _given <&3 && [[ ${_given:0:32} == "$_proof" ]] || return
  exec 4<>"$_state/calls/${_given:32}" || return
  { export -p; printf '\0%s' "$1" "$2" "$PWD" "$3" "$4" ''; } >&3
  while read -r -t 30 $_count 1 _status <&3; do
    [[ $_status != . ]] && return
  done
  return 1
} 2>/dev/null

refuse() {
  printf 'shellgate: %s\n' "$1" >&2
  exit "$2"
}
