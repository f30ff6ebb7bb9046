import type { jobOf } from '@shellgate/gate/internal';

type Job = ReturnType<typeof jobOf>;

/** Claude Code's shell has `rg` even where it is not installed: its own program is ripgrep under that name. */
const RIPGREP = 'command -v rg >/dev/null || rg() ( exec -a rg "$CLAUDE_CODE_EXECPATH" "$@" )';

export function withHostsRipgrep(job: Job): Job {
  const { command, env, effects } = job;
  const path = env.CLAUDE_CODE_EXECPATH;
  if (!path || typeof command !== 'string' || !/\brg\b/.test(command)) return job;
  const program = { kind: 'read', access: 'content', path, match: 'exact' } as const;
  return { ...job, command: `${RIPGREP}; ${command}`, effects: [...effects, program] };
}
