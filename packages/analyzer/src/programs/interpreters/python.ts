import { baseName, join } from '../../paths/path.ts';
import {
  type Call,
  type Claims,
  code,
  exec,
  flag,
  inert,
  many,
  program,
  read,
  remove,
  rest,
  runLibrary,
  runProject,
  script,
  skim,
  text,
  unknown,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { runModule } from './python-modules.ts';

const HAS_OWN_SPEC = /^(manage|setup|django-admin)\.py$/;

export const python = program('python python2 python2.* python3 python3.* pythonw py pypy pypy3 ipython ipython3', {
  syntax: 'posix',
  options: {
    '-3 -3.* -b -B -d -E -I -O -P -q -R -s -S -u -v': inert,
    '-W -X --check-hash-based-pycs': text,
    '-h -V --version': flag('onlyTells'),
    '-i': flag('interactive'),
    '-c': rest('inline'),
    '-m': rest('module'),
  },
  operands: { words: many() },
  effects: ({ words, inline, module, interactive, onlyTells }, call) => {
    const [source, ...args] = inline;
    const afterwards = interactive && code('python', call.stdin);
    if (source) return [code('python', source, { args: [{ text: '-c' }, ...args] }), afterwards];
    if (module[0]) return [runModule(module[0], module.slice(1), call), afterwards];
    return !(onlyTells && words.length === 0) && [runFile(words, call), afterwards];
  },
  examples: {
    'python3 -V': [],
    "python -c 'import os, sys; os.remove(sys.argv[1])' -x": [remove('-x')],
    "python3 - a <<'EOF'\nimport sys\nprint(open(sys.argv[1]).read())\nEOF": [read('a')],
    "echo 'import numpy' > a.py && python -u a.py": [write('a.py'), runLibrary('numpy')],
    'python tools/report.py --all': [runProject('report.py', 'tools/report.py')],
    'python -m pytest -q': [runProject('pytest')],
    'python -m app.cli --all': [runProject('python -m app.cli')],
    'python -m json.tool a b': [read('a'), write('b')],
    python: [unknown('code', 'the input of python')],
  },
});

function runFile([file, ...args]: readonly Word[], call: Call): Claims {
  if (!file || file.text === '-') return code('python', call.stdin, { args: [{ text: '-' }, ...args] });
  const name = baseName(file.text);
  const path = call.typeOf(file) === 'directory' ? withText(file, join(file.text, '__main__.py')) : file;
  return [
    script('python', path, args),
    HAS_OWN_SPEC.test(name) && exec([name, ...args]),
    name === 'manage.py' && ownCommand(args, call),
  ];
}

/** A Django app keeps each command of its own in a file of that name. */
function ownCommand([name, ...args]: readonly Word[], call: Call): Claims {
  if (!name || !/^\w+$/.test(name.text) || /^(test|check|runserver|migrate|makemigrations|shell)$/.test(name.text))
    return undefined;
  const files = ['*', '*/*'].flatMap((app) => call.matches(`${app}/management/commands/${name.text}.py`));
  return files.map((file) => skim(script('python', file, args)));
}
