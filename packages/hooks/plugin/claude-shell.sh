#!/bin/bash -p
# Claude Code's CLAUDE_CODE_SHELL_PREFIX. It is given each Bash call, hook and MCP server as one line of shell.
_here=${BASH_SOURCE%/*}
_line=$1 _host=claude _shell=${SHELL:-bash}
_bin=${_here%/*}/shellgate.cjs

case $_line in
  *'pwd -P >|'* | *shell-snapshots/snapshot-*) ;;
  "/bin/bash -p "*/shell/hook.sh*' hook claude || '*)
    # The hook routes a command only once it has seen that this script is in force.
    export SHELLGATE_ROUTED=1
    eval "set -- ${_line% || *}"
    shift 3
    . "$_here/hook.sh"
    exit
    ;;
  *) exec /bin/sh -c "$_line" ;;
esac

. "$_here/connect.sh" || exit 126
shopt -s nullglob
# The user's profile may have set SHELLGATE_HOME for this shell and not for the hook.
for _state in "$_state" "$HOME/.shellgate/resident"; do
  _tickets=("$_state/tickets/$CLAUDE_PID".* "$_state/tickets/"*."$CLAUDE_CODE_SESSION_ID".*)
  ((${#_tickets[@]})) && break
done
# The user typed it, or the hook has left it to Claude Code.
((${#_tickets[@]})) || exec "$_shell" -c "$_line"
. "$_here/route.sh"
