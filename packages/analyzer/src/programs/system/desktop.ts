import {
  type Claims,
  changeSystem,
  code,
  concealed,
  flag,
  harmless,
  hasMarker,
  hostClaim,
  inspect,
  privilege,
  program,
  read,
  remove,
  script,
  secret,
  text,
  unknown,
  valued,
  values,
  WORDS,
} from '../../spec/index.ts';

export const osascript = program('osascript', {
  options: { '-e': values('lines'), '-l -s': text },
  operands: WORDS,
  effects: ({ lines, words: [file] }, call) => {
    if (lines.length === 0 && file && file.text !== '-') return [script('other', file), unknown('code', file)];
    const sources = lines.length > 0 ? lines : [call.stdin];
    const source = sources.map((line) => line.text).join('\n');
    if (
      /^display notification "[^"\\\n]*"( (with title|subtitle|sound name) "[^"\\\n]*")*$/.test(source) &&
      !hasMarker(source)
    )
      return undefined;
    return [sources.map((line) => code('other', line)), appleScriptClaims(source)];
  },
  examples: {
    'osascript -e \'display notification "Done" with title "Build"\'': [],
    'osascript -e \'do shell script "rm a"\'': [unknown('code', 'do shell script "rm a"'), remove('a')],
  },
});

function appleScriptClaims(source: string): Claims {
  const commands = source.matchAll(/do ?(?:shell ?)?script[ (]*(?:"((?:[^"\\]|\\.)*)"(?! *[&+]))?/gi);
  return [
    [...commands].map(([whole, command]) =>
      command === undefined ? concealed('code', whole) : code('sh', command.replace(/\\(["\\])/g, '$1')),
    ),
    /administrator ?privileges/i.test(source) && privilege('osascript'),
    /\b(shut down|restart|log out)\b/i.test(source) && changeSystem('power', 'osascript'),
    /\b(delete|empty|keystroke|login item|hidden answer)\b/i.test(source) &&
      changeSystem('settings', 'other applications'),
  ];
}

const DOCUMENT = /\.(html?|md|txt|pdf|png|jpe?g|gif|webp|svg|mp[34]|mov|wav|csv|json|log)$/i;

/** Opening anything but a document or a web page may start a program. */
export const open = program('open xdg-open', {
  options: {
    ...harmless('-e -g -j -n -t -W --background --new --wait-apps'),
    '-R --reveal': flag('reveals'),
    '-a -b': valued((application) => unknown('operand', application)),
  },
  operands: WORDS,
  effects: ({ words, reveals }, call) =>
    words.map((word) => {
      if (/^https?:\/\//.test(word.text)) return hostClaim(word, 'read');
      const isDocument = DOCUMENT.test(word.text) && !word.text.includes(':');
      if (reveals || word.text === '.' || (call.typeOf(word) === 'directory' && !/\.\w+\/?$/.test(word.text)))
        return inspect(word);
      return [read(word), !isDocument && unknown('operand', word)];
    }),
  examples: {
    'open report.html': [read('report.html')],
    'open a.command': [read('a.command'), unknown('operand', 'a.command')],
  },
});

export const pbcopy = program('pbcopy', {
  options: harmless('', '-pboard'),
  effects: (_, { stdin }) => stdin.taint?.secret !== undefined && secret('show', stdin.taint.secret),
  examples: { 'echo a | pbcopy': [] },
});

/** People copy passwords, so what the clipboard holds is not known to be harmless. */
export const pbpaste = program('pbpaste', {
  options: harmless('', '-pboard -Prefer'),
  effects: () => secret('show', 'the clipboard'),
  examples: { pbpaste: [secret('show', 'the clipboard')] },
});
