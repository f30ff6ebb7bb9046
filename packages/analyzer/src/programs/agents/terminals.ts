import {
  always,
  type Claims,
  code,
  directory,
  exec,
  flag,
  hasUnknown,
  inert,
  joined,
  many,
  mayRun,
  means,
  type Options,
  program,
  read,
  remove,
  type Spec,
  secret,
  signal,
  subcommand,
  text,
  unknown,
  valued,
  type Word,
  withText,
} from '../../spec/index.ts';
import { isSecretName } from '../../words/variables.ts';

/** A pane belongs to a server that outlives the command, and nothing here shows what is already running in it. */
export const inPane = unknown('code', 'whatever runs in the terminal pane');

/** Text typed into a pane. A sentence is more likely meant for an agent than for a shell. */
export function typed(input: Word): Claims {
  const isSentence = /^([A-Z][a-z']*[,:]?\s|\/[a-z-]+(\s|$))/.test(input.text);
  if (!isSentence) return [inPane, code('bash', input)];
  return [inPane, input.text.split(/[;&|\n`]|\$\(/).map((part) => mayRun([withText(input, part)]))];
}

function starts(command: readonly Word[]): Claims {
  const [first] = command;
  return [inPane, first && (command.length === 1 ? code('sh', first) : exec(command))];
}

/** `#(…)` in a format runs a shell command, and `#{NAME}` prints a variable. */
const format = valued((word) => [
  hasUnknown(word.text) && unknown('word', word),
  [...word.text.matchAll(/#\{([A-Z_\d]+)\}/g)].map(([, name = '']) => isSecretName(name) && secret('show', `$${name}`)),
  [...word.text.matchAll(/#\(([^)]*)/g)].map(([, command = '']) => starts([withText(word, command)])),
]);

/** A subcommand whose words end at `;`, after which another one starts. */
function chained(options: Options, effects: (words: Word[]) => Claims): Spec {
  return subcommand({
    options,
    operands: { words: many() },
    effects: ({ words }) => {
      const end = words.findIndex(({ text }) => text.endsWith(';'));
      const last = words[end];
      if (!last) return effects(words);
      const own = [...words.slice(0, end), ...(last.text === ';' ? [] : [withText(last, last.text.slice(0, -1))])];
      return [effects(own), exec(['tmux', ...words.slice(end + 1)])];
    },
  });
}

const KEYS: Readonly<Record<string, string>> = { Enter: '\n', 'C-m': '\n', 'C-j': '\n', Space: ' ', Tab: ' ' };
const OTHER_KEY = /^([CM]-.|Escape|Up|Down|Left|Right|BSpace)$/;

function keystrokes(keys: readonly Word[]): Word {
  const pressed = keys.map(({ text }) => (Object.hasOwn(KEYS, text) ? KEYS[text] : text.replace(OTHER_KEY, '')));
  return withText(joined(keys), pressed.join(''));
}

const looksOnly = (options: Options): Spec => chained(options, (words) => words.map((word) => format.claims?.(word)));
const target = valued((word) => word.text.endsWith(';') && unknown('operand', word));

export const tmux = program('tmux', {
  syntax: 'posix',
  options: { '-2 -u -V': inert, '-L -S': text, '-c': valued((command) => code('sh', command)) },
  sharedOptions: { '-t': target },
  subcommands: {
    'list-sessions ls list-windows lsw list-panes lsp list-clients lsc list-buffers lsb list-keys has-session has':
      looksOnly({ '-a -s': inert, '-F -f': format }),
    'capture-pane capturep': looksOnly({ '-p -e -J -N -a -q -C': inert, '-S -E -b': text }),
    'display-message display': looksOnly({ '-p': inert, '-F': format }),
    'show-options show show-window-options showw': looksOnly({ '-g -s -w -v -q -A': inert }),
    'select-window selectw select-pane selectp select-layout resize-pane rename-window rename-session wait-for':
      looksOnly({ '-L -R -U -D -Z -S': inert, '-x -y': text }),
    'show-environment showenv': always(secret('show', "tmux's environment"), { '-g -s': inert }),
    'new-session new new-window neww split-window splitw respawn-pane respawn-window run-shell run pipe-pane display-popup popup':
      chained(
        { '-d -A -P -h -v -b -k -o -a -E': inert, '-s -n -x -y -l -p -e': text, '-F': format, '-c': directory },
        starts,
      ),
    'if-shell if': chained({ '-b': inert }, (words) => [
      starts(words.slice(0, 1)),
      words.slice(1).map((each) => code('sh', withText(each, `tmux ${each.text}`))),
    ]),
    'send-keys send': chained({ '-l -R': inert, '-N': text }, (keys) => typed(keystrokes(keys))),
    'set-buffer setb': chained({ '-a': inert, '-b': text }, (words) => words.map(typed)),
    'load-buffer loadb': chained({ '-b': text }, (files) => [
      inPane,
      files.map((file) => file.text !== '-' && read(file)),
    ]),
    'paste-buffer pasteb attach-session attach a': chained({ '-d -p -r': inert, '-b': text }, () => inPane),
    'kill-pane killp kill-window killw kill-session': chained({ '-a': means(signal('name', 'the other panes')) }, () =>
      signal('id', 'of a tmux pane'),
    ),
    'set-hook bind-key bind': chained({ '-a -g -n -r': inert, '-T': text }, ([, ...command]) => [
      inPane,
      code('sh', joined([{ text: 'tmux' }, ...command])),
    ]),
    'kill-server': always(signal('name', 'tmux')),
  },
  examples: {
    'tmux capture-pane -pt dev -S -50': [],
    "tmux display -p '#(rm a)'": [inPane, remove('a')],
    "tmux new -d -s dev 'rm a'": [inPane, remove('a')],
    'tmux send-keys -t dev rm Space a Enter': [inPane, remove('a')],
    'tmux send-keys -t dev "Don\'t stop" Enter': [inPane],
    'tmux ls \\; kill-server': [signal('name', 'tmux')],
  },
});

export const screen = program('screen', {
  syntax: 'posix',
  options: {
    '-d -m -D -L -U -r -R -x -q': inert,
    '-S -p -t': text,
    '-ls -list -v': flag('lists'),
    '-X': flag('orders'),
  },
  operands: { words: many() },
  effects: ({ words, lists, orders }) => {
    if (lists && !orders) return undefined;
    if (!orders) return [inPane, exec(words)];
    const [order, ...rest] = words;
    const input = joined(rest);
    if (order?.text === 'stuff') return typed(withText(input, input.text.replace(/\\[nr]|\^M|\r/g, '\n')));
    return /^(quit|kill)$/.test(order?.text ?? '') ? signal('id', 'of a screen session') : [inPane, mayRun(rest)];
  },
  examples: {
    'screen -ls': [],
    'screen -dmS job rm a': [inPane, remove('a')],
    "screen -S job -X stuff 'rm a\\n'": [inPane, remove('a')],
  },
});
