# Has the gate say where a line with a ticket runs, and ends with its exit code. Needs connect.sh, $bin, $host, $shell and $line.
ask_shell() {
  ask_gate shell "$bin" "$host" "$line" && [[ $status != S ]]
}
start_gate() {
  SHELLGATE_HOME=${state%/*} "${SHELLGATE_NODE:-node}" "$bin" resident --start </dev/null
}
ask_shell || { start_gate && ask_shell; } || refuse 'the gate could not be reached, so the command did not run.' 126

if [[ $status == H ]]; then
  exec 3>&- 4>&-
  "$shell" -c "$line"
  code=$?
  # No hook can change the output of a command that failed, but it is still in the file that Claude Code reads next.
  ((code)) && [[ -f /proc/$$/fd/1 ]] && ask_gate redact "$bin" "$host" "/proc/$$/fd/1"
  exit $code
fi

# The gate stops the command when the connection closes.
trap 'kill $! 2>/dev/null; exit 143' HUP INT TERM
/bin/cat <&3 &
wait $!
read -r code <&4 || refuse 'the gate stopped, and the command with it.' 137
exit "$code"
