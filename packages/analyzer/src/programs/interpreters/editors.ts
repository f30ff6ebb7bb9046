import {
  ANY,
  type Call,
  type Claims,
  code,
  flag,
  inert,
  many,
  program,
  read,
  remove,
  TERMINAL,
  text,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { rewrite } from '../../spec/source-files.ts';

const SHELL_ESCAPE = /(?:^|\|)[:\s]*(?:sil(?:ent)?!? +)?(?:[%\d,.$]*|[rwe]\w* +|r)!(.*)|\b(?:sh|shell|term|terminal)$/;
const WRITES_FILE = /^[:%\d,.$]*(?:w|wq|W|write|sav|saveas)!? +(?:>> *)?([^!\s].*)/;

/** What is typed into an editor is never known in full, so none is allowed outright. */
function edit(files: readonly Word[], commands: readonly Word[], call: Call, onlyViews = false): Claims {
  const typed = call.stdin === TERMINAL ? [] : [call.stdin];
  return [
    unknown('code', `the commands given to ${call.program}`),
    files.map((file) => file.text !== '-' && [read(file), !onlyViews && rewrite(file)]),
    [...commands, ...typed].map((each) => each.text.split('\n').map((line) => commandClaims(withText(each, line)))),
  ];
}

function commandClaims(line: Word): Claims {
  const shellEscape = SHELL_ESCAPE.exec(line.text.slice(0, 4096));
  if (shellEscape) return code('sh', withText(line, shellEscape[1] ?? ANY));
  const file = WRITES_FILE.exec(line.text)?.[1];
  if (file !== undefined) return write(file);
  return /system|execute|shell-command|delete/.test(line.text) && code('other', line);
}

export const vim = program('vi vim nvim view ex gvim vimdiff', {
  options: {
    '-b -d -e -E -n -N -o -O -p -s --clean --headless --noplugin': inert,
    '-i -T': text,
    '-R': flag('onlyViews'),
    '-c --cmd': values('commands'),
    '-S -u': valued((file) => file.text !== 'NONE' && unknown('code', file)),
  },
  operands: { words: many() },
  effects: ({ words, commands, onlyViews }, call) => {
    const early = words.filter((word) => word.text.startsWith('+')).map((word) => withText(word, word.text.slice(1)));
    const files = words.filter((word) => !word.text.startsWith('+'));
    return edit(files, [...commands, ...early], call, onlyViews || call.program === 'view');
  },
  examples: {
    "vim -c ':!rm b' +wq a": [unknown('code', 'the commands given to vim'), read('a'), write('a'), remove('b')],
  },
});

export const otherEditors = program('ed red nano pico emacs emacsclient micro hx', {
  options: { '-l -nw -q -Q -s --batch': inert, '-p': text, '--eval': values('commands') },
  operands: { files: many() },
  effects: ({ files, commands }, call) =>
    edit(
      files.filter((file) => !file.text.startsWith('+')),
      commands,
      call,
    ),
  examples: {
    "echo 'w /etc/x' | ed -s a": [unknown('code', 'the commands given to ed'), read('a'), write('a'), write('/etc/x')],
  },
});
