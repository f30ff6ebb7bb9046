#!/bin/bash -p
# Claude Code's CLAUDE_CODE_SHELL_PREFIX. It is given each Bash call, hook and MCP server as one line of shell.
here=${BASH_SOURCE%/*}
line=$1 host=claude shell=${SHELL:-bash}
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
((${#tickets[@]})) || exec "$shell" -c "$line"
. "$here/route.sh"
