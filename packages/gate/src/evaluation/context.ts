import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { absolute, canonical, isWithin, normalize, workspaceFault } from '@shellgate/analyzer';
import { type Context, describedSystem, type Platform, type RequestContext } from '@shellgate/protocol';
import { attempt, GateError, invalidInput } from '@shellgate/protocol/plain';
import { defaultShell, hostOs } from './platform.ts';

/** The machine that the gate runs on. Its paths are real, and in the analyzer's form. */
export interface GateMachine {
  readonly platform: Platform;
  readonly home: string;
  readonly workspaces: readonly string[];
  readonly defaultDirectory: string | undefined;
}

export interface LocatedContext {
  readonly context: Context;
  /** The command is for one of this machine's workspaces, so Facts can be asked. */
  readonly isLocal: boolean;
}

export function hostPath(path: string): string {
  return canonical(attempt(() => realpathSync.native(path)) ?? path, hostOs());
}

export function hostHome(): string {
  return hostPath(homedir());
}

/** For a command that someone else runs. Without `host`, as in a replay, nothing of this machine's folders is used. */
export function statedContext(stated: RequestContext, platform: Platform, host?: GateMachine): LocatedContext {
  const description = stated.os ?? (stated.shell === 'cmd' ? 'win32' : undefined);
  const system = description === undefined ? undefined : describedSystem(description);
  const os = system?.os ?? platform.os;
  const here = os === hostOs() ? host : undefined;
  const start = here?.defaultDirectory ?? here?.workspaces[0] ?? (os === 'win32' ? 'C:/workspace' : '/workspace');
  const statedHome = stated.home && normalize(canonical(stated.home, os));
  const resolved = (path: string, from: string): string => {
    const home = statedHome ?? here?.home ?? '~';
    return normalize(absolute(path.startsWith('~') ? home + path.slice(1) : path, from, { os, home }));
  };
  const statedWorkspace = stated.workspace && resolved(stated.workspace, start);
  const from = statedWorkspace ?? start;
  const cwd = stated.cwd === undefined ? from : throughLinksIfLocal(resolved(stated.cwd, from), here);
  const configured = here && holderOf(cwd, here);
  const home = statedHome ?? (here && (configured !== undefined || stated.cwd === undefined) ? here.home : '~');
  const isStatedValid = statedWorkspace !== undefined && (!configured || isWithin(cwd, statedWorkspace));
  const workspace = isStatedValid ? statedWorkspace : (configured ?? cwd);
  const isWorkspace = workspace === configured || workspaceFault(workspace, { home }) === undefined;
  const shell = os === platform.os ? platform.shell : defaultShell(os);
  // This machine's version and distribution say nothing of another that runs the same system.
  const isOwn = system ? os === platform.os && configured !== undefined : host !== undefined;
  const { version, distribution } = isOwn && !system?.version && !system?.distribution ? platform : (system ?? {});
  const context = {
    os,
    shell: stated.shell ?? shell,
    version,
    distribution,
    cwd,
    workspace: isWorkspace ? workspace : undefined,
    home,
  };
  // An agent that has left its workspace can still reach back into it.
  return { context, isLocal: configured !== undefined || here?.workspaces.includes(workspace) === true };
}

/** `statedContext` for one host. An agent states the same context time after time, so the last answer is kept. */
export function contextReader(platform: Platform, host?: GateMachine): (stated: RequestContext) => LocatedContext {
  let last: { readonly stated: RequestContext; readonly located: LocatedContext } | undefined;
  return (stated) => {
    if (last && isSame(stated, last.stated)) return last.located;
    const located = statedContext(stated, platform, host);
    // Any other folder was looked up on the disk, where its links may change.
    const isSettled =
      stated.cwd === undefined ||
      !host?.workspaces.length ||
      (stated.cwd === located.context.cwd && holderOf(stated.cwd, host) !== undefined);
    last = isSettled ? { stated: { ...stated }, located } : undefined;
    return located;
  };
}

function isSame(a: RequestContext, b: RequestContext): boolean {
  return a.cwd === b.cwd && a.workspace === b.workspace && a.home === b.home && a.os === b.os && a.shell === b.shell;
}

/** For a command that the gate runs: only the directory and the shell are the caller's to choose. */
export function executionContext(stated: RequestContext, host: GateMachine): LocatedContext {
  const os = hostOs();
  const start = host.defaultDirectory ?? host.workspaces[0];
  if (start === undefined) throw new GateError('forbidden', 'No workspace is configured, so nothing can be run.');
  const cwd = hostPath(normalize(absolute(stated.cwd ?? '.', start, { os, home: host.home })));
  const workspace = holderOf(cwd, host);
  if (workspace === undefined) {
    throw invalidInput('context.cwd', `${cwd} is outside the configured workspaces (${host.workspaces.join(', ')})`);
  }
  if (!attempt(() => statSync(cwd).isDirectory())) throw invalidInput('context.cwd', `${cwd} is not a folder`);
  const own = host.platform.os === os ? host.platform : { os, shell: defaultShell(os) };
  const describesAnotherMachine = stated.os !== undefined && describedSystem(stated.os)?.os !== os;
  const shell = describesAnotherMachine ? own.shell : (stated.shell ?? own.shell);
  return { context: { ...own, shell, cwd, workspace, home: host.home }, isLocal: true };
}

function throughLinksIfLocal(cwd: string, here: GateMachine | undefined): string {
  if (!here || here.workspaces.length === 0 || holderOf(cwd, here)) return cwd;
  const real = hostPath(cwd);
  return holderOf(real, here) ? real : cwd;
}

function holderOf(path: string, { workspaces }: GateMachine): string | undefined {
  return workspaces.find((workspace) => isWithin(path, workspace));
}
