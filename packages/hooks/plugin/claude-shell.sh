#!/bin/bash -p
# Claude Code's CLAUDE_CODE_SHELL_PREFIX. It is given each Bash call, hook and MCP server as one line of shell.
here=${BASH_SOURCE%/*}
line=$1
bin=${here%/*}/shellgate.cjs

case $line in
  *'pwd -P >|'* | *shell-snapshots/snapshot-*) ;;
  "/bin/bash -p "*/shell/hook.sh*' hook claude || '*)
    # The hook routes a command only once it has seen that this script is in force.
    export SHELLGATE_ROUTED=1
    eval "set -- ${line% || *}"
    shift 3
    . "$here/hook.sh"
    exit
    ;;
  *) exec /bin/sh -c "$line" ;;
esac

. "$here/connect.sh" || exit 126
shopt -s nullglob
# The user's profile may have set SHELLGATE_HOME for this shell and not for the hook.
for state in "$state" "$HOME/.shellgate/resident"; do
  tickets=("$state/tickets/$CLAUDE_PID".* "$state/tickets/"*."$CLAUDE_CODE_SESSION_ID".*)
  ((${#tickets[@]})) && break
done
# The user typed it, or the hook has left it to Claude Code.
((${#tickets[@]})) || exec "${SHELL:-bash}" -c "$line"

ask_shell() {
  ask_gate shell "$bin" claude "$line" && [[ $status != S ]]
}
start_gate() {
  SHELLGATE_HOME=${state%/*} "${SHELLGATE_NODE:-node}" "$bin" resident --start </dev/null
}
ask_shell || { start_gate && ask_shell; } || refuse 'the gate could not be reached, so the command did not run.' 126

if [[ $status == H ]]; then
  exec 3>&- 4>&-
  "${SHELL:-bash}" -c "$line"
  code=$?
  # No hook can change the output of a command that failed, but it is still in the file that Claude Code reads next.
  ((code)) && [[ -f /proc/$$/fd/1 ]] && ask_gate redact "$bin" claude "/proc/$$/fd/1"
  exit $code
fi

# The gate stops the command when the connection closes.
trap 'kill $! 2>/dev/null; exit 143' HUP INT TERM
/bin/cat <&3 &
wait $!
read -r code <&4 || refuse 'the gate stopped, and the command with it.' 137
exit "$code"
