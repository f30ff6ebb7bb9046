import {
  always,
  callService,
  changeRemote,
  does,
  exec,
  harmless,
  inert,
  install,
  program,
  reports,
  runProject,
  secret,
  signal,
  subcommand,
  text,
  toWord,
  unknown,
  valued,
  WORDS,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { withConfiguredFolder } from '../shared/configured-output.ts';
import { changePackages, changesLogin, changesPackages, publishes } from '../shared/outward.ts';
import { built, loaded, loadsProject, rebuilt, runs, scaffolds, serves } from '../shared/project.ts';

export const build = program('build pyproject-build', {
  ...runs({
    '-n -s -v -w -x --no-isolation --sdist --verbose --wheel --skip-dependency-check': inert,
    '-C --config-setting --installer': text,
    '-o --outdir': built,
  }),
  examples: { 'pyproject-build --wheel': [runProject('pyproject-build')] },
});

export const setupPy = program('setup.py', {
  keptInProjects: true,
  sharedOptions: { '-q -v --quiet --verbose': inert },
  ...does(
    (commands, call) =>
      commands.map(({ text }) => {
        if (/^(upload|register)/.test(text)) return changeRemote('publish', call.program);
        if (text === 'install') return changePackages([], call);
        return text === 'develop' ? install('pip') : [runProject(call.program), taskNameClaims(toWord(text))];
      }),
    { '-a -f -g -i --all --force --debug --inplace --name --universal': inert, '-j --parallel': text },
  ),
  startup: loadsProject,
  examples: { 'setup.py build_ext --inplace': [runProject('setup.py')] },
});

export const cython = program('cython cythonize f2py pyinstaller stubgen', {
  ...runs({
    '-2 -3 -a -b -c -f -i -q -v -F --annotate --build --cplus --embed --force --inplace --onefile --noconfirm': inert,
    '-I -X -j -m -p --directive --name': text,
    '-o --output-file --distpath': built,
  }),
  examples: { 'cythonize -i a.pyx': [runProject('cythonize')] },
});

export const maturin = program('maturin', {
  subcommands: {
    'build develop sdist': runs({ '-r --release --uv --strip': inert, '-F --features': text, '-o --out': built }),
    'publish upload': publishes('maturin'),
  },
  examples: { 'maturin develop --release': [runProject('maturin develop')] },
});

export const sphinx = program('sphinx-build sphinx', {
  ...does(([source, output], call) => [runProject(call.name, source), output && write(output)], {
    '-a -E -n -N -q -Q -T -v -W --keep-going --fail-on-warning --nitpicky --fresh-env --quiet --no-color': inert,
    '-M': valued((mode) => mode.text === 'clean' && unknown('option', '-M clean')),
    '-b -j -D -A -t --builder --jobs --define': text,
    '-c --conf-dir': loaded,
    '-d -w --doctree-dir': built,
  }),
  examples: { 'sphinx-build -W -b html docs out': [runProject('sphinx-build', 'docs'), write('out')] },
});

const SITE = { '-c -q -s -v --clean --quiet --strict --verbose': inert, '-f --config-file': loaded };

export const mkdocs = program('mkdocs', {
  subcommands: {
    build: withConfiguredFolder(runs({ ...SITE, '-d --site-dir': rebuilt })),
    serve: serves('-a --dev-addr', SITE),
    new: scaffolds(),
    'gh-deploy': does(() => [callService('git'), changeRemote('deploy', 'GitHub Pages')], { '--force': inert }),
  },
  examples: { 'mkdocs build --strict': [runProject('mkdocs build')] },
});

const nbconvert = runs({
  '--execute --inplace --stdout --allow-errors --clear-output --no-input --no-prompt': inert,
  '--to --template --log-level --timeout --ExecutePreprocessor.timeout --ExecutePreprocessor.kernel_name': text,
  '--output --output-dir': built,
});

export const jupyter = program('jupyter', {
  subcommands: {
    'nbconvert execute': nbconvert,
    'lab notebook server': {
      ...serves('--ip', { '--no-browser': inert, '--port': text }),
      subcommands: {
        list: always(secret('show', "the servers' tokens")),
        password: changesLogin,
        stop: always(signal('name', 'a Jupyter server')),
      },
    },
    kernelspec: subcommand({ subcommands: { list: reports(), 'install remove uninstall': changesPackages() } }),
  },
  examples: { 'jupyter nbconvert --to script a.ipynb': [runProject('jupyter nbconvert')] },
});

export const notebookTools = program('nbconvert jupyter-nbconvert jupytext papermill', {
  ...nbconvert,
  examples: { 'jupytext --to py a.ipynb': [runProject('jupytext')] },
});

export const documenters = program('sphinx-apidoc sphinx-autogen pdoc', {
  ...runs({
    '-e -f -M -T --force --separate --module-first --no-toc': inert,
    '-o --output-dir --output-directory': built,
  }),
  examples: { 'sphinx-apidoc -o docs src': [runProject('sphinx-apidoc'), write('docs')] },
});

export const torchrun = program('torchrun', {
  syntax: 'posix',
  options: harmless('--standalone', '--nnodes --nproc_per_node --nproc-per-node --master_port --master-port'),
  operands: WORDS,
  effects: ({ words }) => exec(['python', ...words]),
  examples: { 'torchrun --nproc_per_node=2 train.py': [runProject('train.py', 'train.py')] },
});
