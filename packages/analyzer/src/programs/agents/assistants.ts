import {
  type ArgumentType,
  always,
  type Claims,
  changeSystem,
  directory,
  does,
  hasMarker,
  inert,
  many,
  means,
  network,
  type Options,
  type Program,
  passes,
  path,
  privilege,
  program,
  runProject,
  type Spec,
  secret,
  show,
  subcommand,
  text,
  unknown,
  valued,
} from '../../spec/index.ts';

// Another agent runs commands of its own choosing. With its prompts turned off, nobody sees them first.

const unchecked = (flag: string): Claims => privilege(`an agent started with ${flag}`);
const skipsChecks = (flag: string): Options => ({ [flag]: means(unchecked(flag.split(' ').at(-1) ?? flag)) });
const mode = (loose: RegExp): ArgumentType =>
  valued((value) => (loose.test(value.text) || hasMarker(value.text)) && unchecked(show(value)));

const startsAgent = (name: string): Claims => [
  unknown('code', `whatever ${name} decides to run`),
  network('*', 'read'),
];
const changesSettings = always(changeSystem('schedule', "an agent's settings"));
const shows = always(undefined, { '--json': inert });

function assistant(
  names: string,
  options: Options,
  subcommands: Readonly<Record<string, Spec>>,
  examples: Readonly<Record<string, Claims>>,
): Program {
  return program(names, {
    sharedOptions: { '-m --model --output-format': text, ...options },
    operands: { prompt: many() },
    effects: ({ prompt }, call) => [passes(prompt), startsAgent(call.program)],
    subcommands: {
      'mcp plugin plugins extensions config': subcommand({
        subcommands: {
          // To check their health it starts the project's servers.
          'list ls': does((_, call) => runProject(call.name), { '--json': inert }),
          'add add-json remove rm set install uninstall enable disable update marketplace': changesSettings,
        },
      }),
      'login logout auth setup-token': always(secret('change', "an agent's sign-in")),
      'update upgrade install': always(changeSystem('packages', names)),
      ...subcommands,
    },
    examples,
  });
}

export const claude = assistant(
  'claude',
  {
    '-p --print -c --continue --verbose': inert,
    '-r --resume --max-turns --append-system-prompt --system-prompt --disallowedTools --disallowed-tools --input-format':
      text,
    '--allowedTools --allowed-tools': mode(/\bBash(?!\()|Bash\(\*?\)/),
    '--permission-mode': mode(/bypass/i),
    '--settings': mode(/bypass|disableAllHooks/i),
    ...skipsChecks('--allow-dangerously-skip-permissions --dangerously-skip-permissions'),
  },
  {},
  {
    'claude -p hi': startsAgent('claude'),
    'claude --dangerously-skip-permissions': [unchecked('--dangerously-skip-permissions'), startsAgent('claude')],
  },
);

export const codex = assistant(
  'codex',
  {
    '--json --full-auto --skip-git-repo-check --search --last': inert,
    '-p --profile': text,
    '-C --cd': directory,
    '-i --image --output-schema': path('read'),
    '-o --output-last-message': path('write'),
    '-s --sandbox -c --config': mode(/danger-full-access/),
    '-a --ask-for-approval': mode(/never/),
    ...skipsChecks('--dangerously-bypass-approvals-and-sandbox --yolo'),
  },
  { login: subcommand({ subcommands: { status: shows }, effects: () => secret('change', "an agent's sign-in") }) },
  { 'codex exec -s danger-full-access hi': [unchecked('danger-full-access'), startsAgent('codex')] },
);

export const gemini = assistant(
  'gemini qwen',
  {
    '-s --sandbox -d --debug': inert,
    '-p --prompt -i --prompt-interactive -o': text,
    '--approval-mode': mode(/yolo/),
    ...skipsChecks('-y --yolo'),
  },
  {},
  { 'gemini -y -p hi': [unchecked('--yolo'), startsAgent('gemini')] },
);

export const otherAssistants = assistant(
  'opencode aider cursor-agent copilot amp',
  {
    '-p --print --prompt': inert,
    ...skipsChecks(
      '--yolo --yes-always --force --allow-all --dangerously-allow-all --dangerously-skip-permissions --allow-all-tools',
    ),
  },
  {},
  { 'opencode run hi': startsAgent('opencode') },
);
