import { assess, compilePolicy } from '@shellgate/policy';

const EVERYDAY_COMMANDS = [
  'cd src && ls -la; cat "a.txt" | head -20 > b.txt 2>&1',
  "grep -rn 'TODO' . | sed -n 1,5p; echo $(pwd)",
  'git status && git diff',
  'npm test',
];

/** Judges everyday commands, only so that V8 compiles the code that they need and it can be kept. */
export function warmUp(): void {
  const context = { os: 'linux', shell: 'bash', cwd: '/srv/app', workspace: '/srv/app', home: '/home/dev' } as const;
  const policy = compilePolicy();
  for (const command of EVERYDAY_COMMANDS) assess({ command, context }, policy);
}
