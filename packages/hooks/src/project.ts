import { resolve } from 'node:path';
import { isWithin, workspaceFault } from '@shellgate/analyzer';
import { findRepository, hostOs, hostPath } from '@shellgate/gate/internal';
import type { EvaluateRequest } from '@shellgate/protocol';
import { commandFault, invalidInput, MAX_INTENT_LENGTH } from '@shellgate/protocol/plain';
import { shortenSafely } from '@shellgate/text';
import type { HostVariables, ToolCall } from './hosts/port.ts';
import { homeOf } from './hosts/tool-call.ts';

export interface Project {
  readonly folder: string;
  /** The folder, unless it can never be a workspace, as when the host was started in the home folder. */
  readonly workspaces: string[];
  readonly home: string;
}

const MAX_SESSION_ID_LENGTH = 200;

/** The host's project folder, wherever the agent has moved since. A host that names none gets its repository. */
export function projectOf(
  { cwd, projectFolders }: Pick<ToolCall, 'cwd' | 'projectFolders'>,
  variables: HostVariables,
): Project {
  const home = hostPath(homeOf(variables));
  const here = realPath(cwd);
  const named = projectFolders.flatMap((folder) => (folder ? realPath(folder) : []));
  const isUsable = (folder: string) => workspaceFault(folder, { home }) === undefined;
  const folder =
    named.find((each) => isWithin(here, each)) ?? named[0] ?? [findRepository(here) ?? here].find(isUsable) ?? here;
  return { folder, workspaces: [folder].filter(isUsable), home };
}

export function requestOf(call: ToolCall, project: Project): EvaluateRequest {
  const {
    command,
    intent,
    sessionId,
    shells: [shell],
    cwd,
    directory = '.',
  } = call;
  const fault = commandFault(command);
  if (fault) throw invalidInput('command', fault);
  return {
    command,
    intent: intent && shortenSafely(intent, MAX_INTENT_LENGTH - 1),
    sessionId: sessionId?.slice(0, MAX_SESSION_ID_LENGTH),
    context: { os: hostOs(), shell, cwd: realPath(cwd, directory), workspace: project.folder, home: project.home },
  };
}

function realPath(...paths: string[]): string {
  return hostPath(resolve(...paths));
}
