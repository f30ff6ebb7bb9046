import {
  actsWithAnyOptions,
  type Call,
  exec,
  flag,
  harmless,
  hasUnknown,
  hasWord,
  inert,
  mayBeOption,
  ONLY_LOOKS,
  prints,
  program,
  remove,
  type Stream,
  secret,
  signal,
  TOKEN,
  targetOf,
  unknown,
  WORDS,
  type Word,
} from '../../spec/index.ts';

/** A process id that a search found. It differs from a lone token, so that `kill` knows it after variables and pipes. */
const FOUND_ID = TOKEN + TOKEN;
const FOUND_IDS: Stream = { text: `${FOUND_ID}\n`, partial: true };
const A_SEARCH = 'an earlier search';
const ENVIRONMENTS = "processes' environments";

const PS_LONG_VALUE = /^--(sort|format|p?pid|quick-pid|sid|tty|[uU]ser|[gG]roup|cols|columns|width|rows|lines)$/;

/** ps mixes three syntaxes, and its one harm is to show environments. */
export const ps = program('ps', {
  syntax: 'no-options',
  operands: WORDS,
  effects: ({ words }, call) =>
    words.map((word, index) => {
      const before = words[index - 1]?.text ?? '';
      const isValue = /^(-[a-zA-Z]*[CGgOopqstUu]|[a-zA-Z]{0,6}[kOopqtU])$/.test(before) || PS_LONG_VALUE.test(before);
      if (word.splits || (!isValue && hasUnknown(word.text))) return unknown('word', word);
      const shows = /\benviron\b/.test(word.text) || (!isValue && asksForEnvironments(word.text, call));
      return shows && secret('show', ENVIRONMENTS);
    }),
  examples: {
    'ps aux --sort -rss': [],
    'ps -eo pid,etime': [],
    'ps axo user': [],
    'ps auxe': [secret('show', ENVIRONMENTS)],
    'ps -Eww -p 7': [secret('show', ENVIRONMENTS)],
    'ps -auxe': [secret('show', ENVIRONMENTS)],
  },
});

function asksForEnvironments(text: string, { context }: Call): boolean {
  const letters = /^-?[^-oO]*/.exec(text)?.[0] ?? '';
  if (!letters.startsWith('-')) return letters.includes('e');
  // Linux reads a bundle that holds `x` as BSD's, dash or not.
  return letters.includes('E') || (context.os === 'linux' && letters.includes('x') && letters.includes('e'));
}

export const pgrep = program('pgrep pidof', {
  ...actsWithAnyOptions((_, __, words) => {
    const printsText = hasWord(words, /^-[a-zA-Z]*[adlS]|^--(list|delimiter|separator)/);
    // procps sends the signal only when it is called as pkill.
    return !printsText && prints(FOUND_IDS);
  }),
  examples: {
    'pgrep -fl node': [],
  },
});

export const lsof = program('lsof', {
  ...actsWithAnyOptions((_, __, words) => [
    hasWord(words, /^-[a-zA-Z]*t/) && prints(FOUND_IDS),
    hasWord(words, /^-D[bu]/) && unknown('option', '-D'),
  ]),
  examples: { 'lsof -nP -iTCP:3000 -sTCP:LISTEN': [], 'lsof +D src': [] },
});

export const fuser = program('fuser', {
  options: {
    ...harmless(
      '-a -c -f -i -l -m -M -s -u -v -w -4 -6 -NUM --all --mount --silent --user --verbose',
      '-n --namespace',
    ),
    '-HUP -INT -KILL -QUIT -TERM -SIG*': inert,
    '-k --kill': flag('kills'),
  },
  operands: WORDS,
  effects: ({ words, kills }, call) => (kills ? signal('name', targetOf(words, call)) : prints(FOUND_IDS)),
  examples: { 'fuser 3000/tcp': [], 'fuser -k 3000/tcp': [signal('name', '3000/tcp')] },
});

export const kill = program('kill', {
  ...actsWithAnyOptions((_, __, words) => {
    const [first = '', second] = words.map((word) => word.text);
    if (/^(-[lL]|--list|--table)$/.test(first)) return undefined;
    const namesSignal = /^(-[sn]|--signal)$/.test(first);
    const targets = words.slice(namesSignal ? 2 : Number(first.startsWith('-'))).filter(({ text }) => text !== '--');
    // A later option may name another signal.
    const onlyProbes = (namesSignal ? second === '0' : first === '-0') && !hasWord(targets, /^-/);
    if (onlyProbes) return targets.map((word) => word.splits && unknown('word', word));
    if (targets.length === 0 && /^-\d+$/.test(first)) return signal('name', first);
    return targets.map((word) => signal(chosenBy(word), word.text === FOUND_ID ? A_SEARCH : word));
  }),
  examples: {
    'kill -9 4242': [signal('id', '4242')],
    'kill %1': [signal('job', '%1')],
    'sleep 9 & kill $!': [signal('job', TOKEN)],
    'sleep 9 & P=$!; kill "$P"': [signal('job', TOKEN)],
    'sleep 9 & P=$!; P=$RANDOM; kill $P': [signal('id', TOKEN)],
    'sleep 9 & kill $(($! - 1))': [signal('id', TOKEN)],
    'kill -0 4242': [],
    'kill -9 -1': [signal('name', '-1')],
    'kill -s TERM 1': [signal('name', '1')],
    'kill $(lsof -ti :3000)': [signal('name', A_SEARCH)],
    'pgrep node | xargs kill': [signal('name', A_SEARCH)],
    'id=$(pidof node); kill "$id"': [signal('name', A_SEARCH)],
  },
});

function chosenBy({ text, source = '', isJob }: Word): 'job' | 'id' | 'name' {
  if (/^%[\w%+?-]*$/.test(text) || (text === TOKEN && isJob)) return 'job';
  if (/^"?(\$\(|`)(cat |< ?|jobs -)[^|;&()`]+[)`]"?$/.test(source)) return 'id';
  if (/\b(pgrep|pidof|ps|lsof|fuser|PPID)\b/.test(source)) return 'name';
  return text === TOKEN || (/^\d+$/.test(text) && Number(text) > 1) ? 'id' : 'name';
}

export const killByName = program('pkill killall killall5 skill xkill slay', {
  ...actsWithAnyOptions((target, call, [first, ...rest]) => {
    const onlyProbes =
      first?.text === '-0' && rest.every((word) => /^(-[fx]$|[^-])/.test(word.text) && !mayBeOption(word));
    const onlyLists = call.program === 'killall' && first?.text === '-l' && rest.length === 0;
    return !onlyProbes && !onlyLists && signal('name', target);
  }),
  examples: { 'pkill -f vite': [signal('name', 'vite')], 'pkill -0 -f vite': [] },
});

export const renice = program('renice', {
  ...actsWithAnyOptions((target) => signal('id', target)),
  examples: { 'renice -5 42': [signal('id', '42')] },
});

export const monitors = program('top htop btop pstree pmap pwdx iotop nvtop', {
  ...ONLY_LOOKS,
  examples: { 'top -bn1 -o %MEM': [] },
});

export const pidstat = program('pidstat', {
  ...actsWithAnyOptions((_, __, words) => {
    const at = words.findIndex(({ text }) => text === '-e');
    return at < 0 ? words.map((word) => word.splits && unknown('word', word)) : exec(words.slice(at + 1));
  }),
  examples: { 'pidstat -u 1 3': [], 'pidstat 1 -e rm a': [remove('a')] },
});

/** A process's memory holds its secrets. */
export const gcore = program('gcore', {
  ...actsWithAnyOptions(() => secret('show', "a process's memory")),
  examples: { 'gcore 7': [secret('show', "a process's memory")] },
});
