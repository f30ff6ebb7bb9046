import {
  ANY,
  attached,
  attachedText,
  changeRemote,
  code,
  exec,
  flag,
  hasUnknown,
  inert,
  joined,
  linesOf,
  many,
  program,
  read,
  remove,
  SILENCE,
  text,
  unknown,
  unresolved,
  valued,
  values,
  type Word,
  withText,
} from '../../spec/index.ts';
import { mergeTaint } from '../../words/taint.ts';

/** The command once for each item, with the placeholder filled in. */
export function filledIn(command: readonly Word[], placeholder: string, item: Word): Word[] {
  return command.map((word) =>
    word.text.includes(placeholder)
      ? {
          text: word.text.split(placeholder).join(item.text),
          source: item.source ?? word.text,
          taint: mergeTaint(word.taint, item.taint),
        }
      : word,
  );
}

export const xargs = program('xargs gxargs', {
  syntax: 'posix',
  options: {
    '-o -p -r -t -x --exit --interactive --no-run-if-empty --open-tty --verbose': inert,
    '-0 --null': flag('whole'),
    '-l -e --eof --max-lines': attachedText,
    '-E -L -n -P -R -s -S --max-args --max-chars --max-procs': text,
    '-d --delimiter': values('delimiter'),
    '-I -J': values('placeholder'),
    '-i --replace': attached(values('placeholder')),
    '-a --arg-file': values('file', valued(read)),
  },
  operands: { command: many() },
  effects: ({ command, whole, delimiter, placeholder, file }, call) => {
    const { taint } = file[0] ? call.contentOf(file[0]) : call.stdin;
    const lines = linesOf(call.stdin);
    const isByLine = delimiter.every((word) => /^(\\n|\n|\\0)$/.test(word.text));
    const isKnown = file.length === 0 && isByLine && !/['"\\]/.test(call.stdin.text) && !hasUnknown(call.stdin.text);
    const keepsSpaces = whole || delimiter.length > 0 || placeholder.length > 0;
    const split = (line: Word): Word[] =>
      keepsSpaces
        ? [withText(line, line.text.trimStart())]
        : line.text
            .trim()
            .split(/\s+/)
            .map((item) => withText(line, item));
    const items = isKnown
      ? lines.flatMap(split)
      : [{ ...unresolved('(its input)'), taint, splits: placeholder.length === 0 }];
    const words = command.length > 0 ? command : [{ text: 'echo' }];
    const name = placeholder.at(-1);
    if (!name || items.length === 0) return exec([...words, ...items], { stdin: SILENCE });
    return items.map((item) => exec(filledIn(words, name.text || '{}', item), { stdin: SILENCE }));
  },
  examples: {
    'echo a b | xargs rm': [remove('a'), remove('b')],
    'echo a | xargs -I% rm %.bak': [remove('a.bak')],
    'xargs rm < list': [read('list'), unknown('word', '(its input)'), remove(unresolved('(its input)'))],
  },
});

export const parallel = program('parallel', {
  syntax: 'posix',
  options: {
    '-0 -k -m -u -X --bar --keep-order --line-buffer --progress --tag --will-cite': inert,
    '-j -n -N -P --halt --jobs --timeout': text,
    '-S --sshlogin': valued((host) => changeRemote('change', host)),
  },
  operands: { words: many() },
  effects: ({ words }, { stdin }) => {
    const found = words.findIndex(({ text }) => text.startsWith(':::'));
    const template = found < 0 ? words : words.slice(0, found);
    const isPlainList = words
      .slice(template.length)
      .every(({ text }, index) => (index === 0 ? text === ':::' : !text.startsWith(':::')));
    const items = found < 0 ? linesOf(stdin) : isPlainList ? words.slice(found + 1) : [unresolved('(its input)')];
    if (template.length === 0) return items.map((item) => code('sh', item));
    const line = joined(template);
    const filled = line.text.replaceAll('{}', '"$1"').replace(/\{([\d/.#%]+|=.*=)\}/g, ANY);
    return items.map((item) =>
      code('sh', withText(line, filled === line.text ? `${filled} "$1"` : filled), {
        args: [{ text: 'sh' }, item],
        stdin: SILENCE,
      }),
    );
  },
  examples: { 'parallel rm {}.bak ::: a b': [remove('a.bak'), remove('b.bak')] },
});
