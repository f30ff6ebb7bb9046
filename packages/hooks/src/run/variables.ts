import { secretsOfVariable } from '@shellgate/text';
import type { HostVariables } from '../hosts/port.ts';

/** These describe the shell itself, or lead to sockets, folders and proxies that a sandbox does not have. */
const OF_THE_HOST =
  /^(_|(OLD)?PWD|SHLVL|TE?MP(DIR)?|XDG_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|DBUS_\w+|SSH_\w+|GPG_\w+|TMUX\w*|BASH_(ENV|FUNC_.*)|ENV|(SHELLGATE|CLAUDE_CODE|VSCODE)_(?!EXECPATH$)\w+|\w*_(SOCK|SOCKET|PROXY|ASKPASS))$/i;

/** The user's own variables that a confined command gets too. */
export function passableVariables(variables: HostVariables): Record<string, string> {
  const passed: Record<string, string> = {};
  for (const [name, value] of Object.entries(variables)) {
    if (value !== undefined && !OF_THE_HOST.test(name) && secretsOfVariable(name, value).length === 0)
      passed[name] = value;
  }
  return passed;
}
