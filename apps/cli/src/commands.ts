import type { Command } from 'commander';

interface LazyCommand {
  readonly summary: string;
  /** Only the command that was asked for is loaded. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Readonly<Record<string, LazyCommand>> = {
  serve: { summary: 'Start the HTTP service and the approval page', load: () => import('./commands/serve.ts') },
  approvals: { summary: 'List, approve and reject waiting commands', load: () => import('./commands/approvals.ts') },
  undo: { summary: 'Restore the files that a command changed', load: () => import('./commands/undo.ts') },
  replay: { summary: 'Judge recorded commands and score the verdicts', load: () => import('./commands/replay.ts') },
  suggest: { summary: 'Propose rules that would remove interruptions', load: () => import('./commands/suggest.ts') },
  check: { summary: 'Judge one command without running it', load: () => import('./commands/check.ts') },
  hook: { summary: "Judge a coding agent's command, as its hook", load: () => import('./commands/hook.ts') },
  install: { summary: "Add the hook to a coding agent's settings", load: () => import('./commands/install.ts') },
  allow: { summary: 'Let a command that a hook held back run once', load: () => import('./commands/allow.ts') },
  run: { summary: 'Judge a command, and run it in the sandbox', load: () => import('./commands/run.ts') },
  open: { summary: "Show the agents' activity in a browser", load: () => import('./commands/open.ts') },
  stop: { summary: 'End the resident gate of this state folder', load: () => import('./commands/stop.ts') },
  resident: {
    summary: 'Be the resident gate, which hooks start on need',
    load: () => import('./commands/resident.ts'),
  },
  mcp: { summary: 'Serve the Model Context Protocol on stdio', load: () => import('./commands/mcp.ts') },
  doctor: { summary: 'Check the set-up, and say how to mend it', load: () => import('./commands/doctor.ts') },
  audit: { summary: 'Read, export or verify the audit log', load: () => import('./commands/audit.ts') },
  tokens: { summary: "Create, list, rotate or revoke callers' tokens", load: () => import('./commands/tokens.ts') },
};
