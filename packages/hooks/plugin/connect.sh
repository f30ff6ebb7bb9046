# The client's side of src/resident/protocol.ts, in bash 3.2 and without starting a process.
state=${SHELLGATE_HOME:-$HOME/.shellgate}/resident

# ask_gate OPERATION BIN NAME TEXT: sets $status, and leaves the rest of the answer on descriptor 3.
ask_gate() {
  local format port hello proof given nonce
  read -r format port hello proof _ <"$state/address" && [[ $format == 1 ]] || return
  exec 3<>"/dev/tcp/127.0.0.1/$port" || return
  printf '%s\n' "$hello" >&3
  read -r -t 2 given nonce <&3 && [[ $given == "$proof" ]] || return
  exec 4<>"$state/$nonce" || return
  { export -p; printf '\0%s' "$1" "$2" "$PWD" "$3" "$4" ''; } >&3
  # An empty line says that the gate is still at work.
  while read -r -t 30 status <&3; do
    [[ $status ]] && return
  done
  return 1
} 2>/dev/null

refuse() {
  printf 'shellgate: %s\n' "$1" >&2
  exit "$2"
}
