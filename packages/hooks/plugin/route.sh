# Has the gate say where a line with a ticket runs, and ends with its exit code. Needs connect.sh, $_bin, $_host, $_shell and $_line.
ask_shell() {
  call_gate && ask_gate shell "$_bin" "$_host" "$_line" && [[ $_status != S ]]
}
start_gate() {
  SHELLGATE_HOME=${_state%/*} "${SHELLGATE_NODE:-node}" "$_bin" resident --start </dev/null
}
ask_shell || { start_gate && ask_shell; } || refuse 'the gate could not be reached, so the command did not run.' 126

if [[ $_status == H ]]; then
  exec 3>&- 4>&-
  "$_shell" -c "$_line"
  _code=$?
  # No hook can change the output of a command that failed, but it is still in the file that Claude Code reads next.
  ((_code)) && [[ -f /proc/$$/fd/1 ]] && call_gate && ask_gate redact "$_bin" "$_host" "/proc/$$/fd/1"
  exit $_code
fi

# A dot comes before any output. The gate stops the command when the connection closes.
if read -r $_count 1 _status <&3; then
  trap 'kill $! 2>/dev/null; exit 143' HUP INT TERM
  /bin/cat <&3 &
  wait $!
fi
read -r _code <&4 || refuse 'the gate stopped, and the command with it.' 137
exit "$_code"
