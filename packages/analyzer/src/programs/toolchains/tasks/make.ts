import {
  ANY,
  attachedText,
  type Call,
  type Claims,
  code,
  directory,
  does,
  flag,
  HELP,
  inert,
  many,
  mayRun,
  program,
  runProject,
  setVariable,
  show,
  text,
  textOf,
  unknown,
  valued,
  values,
  type Word,
} from '../../../spec/index.ts';
import { splitAssignments } from '../../shell/wrappers.ts';
import { compile, loaded } from '../shared/project.ts';
import { doubtTask, mayRunText, runsTasks, runTask } from '../shared/tasks.ts';
import { recipesFor } from './makefile.ts';

const HOLDS_PROGRAM = /^(CC|CXX|CPP|LD|AR|AS|RM|MAKE|PYTHON|GO|CARGO|NPM|NODE)$/;
const PLAIN_TOOL = /^(ccache )?([\w.-]+-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?|ld|lld|ar|python|go|cargo|npm|node)[\d.-]*$/;

/** A variable given to a task runner is pasted into shell commands. */
function taskVariable(name: string, value: Word): Claims {
  const changesWhatRuns =
    /^(SHELL|\.SHELLFLAGS|MAKEFLAGS)$|[!:]$/.test(name) ||
    /[;&|`$<>\n]/.test(value.text) ||
    value.text.includes(ANY) ||
    (HOLDS_PROGRAM.test(name) && !PLAIN_TOOL.test(value.text));
  if (!changesWhatRuns) return setVariable(name, value);
  return [unknown('operand', `${name}=${show(value)}`), mayRunText(value)];
}

function separate(words: readonly Word[]): { goals: Word[]; variables: Map<string, Word> } {
  const assigned = words.map((word) => Object.entries(splitAssignments([word]).env));
  return { goals: words.filter((_, index) => assigned[index]?.length === 0), variables: new Map(assigned.flat()) };
}

export const make = program('make gmake', {
  options: {
    ...HELP,
    [`-B -d -e -i -k -p -r -R -s -S -t -v -w --always-make --environment-overrides --ignore-errors --keep-going --silent
      --quiet --print-data-base --no-builtin-rules --print-directory --no-print-directory --touch --trace
      --warn-undefined-variables`]: inert,
    // A count that stands apart is read as a goal, which changes nothing.
    '-j -l -O --jobs --load-average --output-sync --debug': attachedText,
    '-o -W --old-file --what-if': text,
    '-n -q --dry-run --just-print --recon --question': flag('dryRun'),
    '-I --include-dir': loaded,
    '-C --directory': directory,
    '-f --file --makefile': values('files'),
    '-E --eval': valued((source) => code('other', source)),
  },
  operands: { words: many() },
  effects: ({ words, files, dryRun }, call) => {
    const { goals, variables } = separate(words);
    // Even a dry run evaluates the makefile.
    const reading = [runProject('make'), compile(files, call), [...variables].map((each) => taskVariable(...each))];
    if (dryRun) return reading;
    const makefile = files[0] ? call.readText(files[0]) : (call.readText('Makefile') ?? call.readText('makefile'));
    const given = new Map([...variables].map(([name, { text }]) => [name, text]));
    const recipes = recipesFor(makefile ?? '', goals.map(textOf), given);
    return [reading, goals.map(doubtTask), recipes.map(mayRunText)];
  },
  examples: {
    'make -j8 -C lib test V=1': [runProject('make', 'lib')],
    'make -n install': [runProject('make')],
    'make deploy': [runProject('make'), unknown('operand', 'deploy')],
    'make SHELL=./x': [runProject('make'), unknown('operand', 'SHELL=./x')],
  },
});

export const ninja = program('ninja samu', {
  ...runsTasks({
    '-n -v --verbose --quiet': inert,
    '-d -j -k -l -t -w': text,
    '-f': loaded,
    '-C': directory,
  }),
  examples: { 'ninja -C build': [runProject('ninja', 'build')] },
});

/** A justfile is a makefile with other indents, parameters after a recipe's name, and `{{…}}` for variables. */
function justRecipes(goals: readonly Word[], call: Call): string[] {
  const justfile = call.readText('justfile') ?? call.readText('Justfile') ?? '';
  const asMakefile = justfile.replace(/^ +/gm, '\t').replace(/^@?([\w-]+)[^:\n]*:(?!=)/gm, '$1:');
  return recipesFor(asMakefile.replaceAll('{{', '$<'), goals.map(textOf), new Map());
}

export const taskRunners = program('just task go-task mage', {
  ...does(
    (words, call) => {
      const { goals, variables } = separate(words);
      const [name, ...args] = goals;
      return [
        name ? runTask(name, args, call) : runProject(call.name),
        args.map(doubtTask),
        call.program === 'just' && justRecipes(goals, call).map(mayRunText),
        [...variables].map((each) => taskVariable(...each)),
      ];
    },
    {
      [`-a -l -n -p -q -s -u -v --list --list-all --summary --show --dump --dry --dry-run --unsorted --quiet --silent
        --verbose --force --parallel --fmt --check --unstable`]: inert,
      '-f -t --justfile --taskfile': loaded,
      '-d --dir --working-directory': directory,
      '-c --command': valued((command) => [unknown('option', '--command'), mayRun([command])]),
    },
  ),
  examples: {
    'just lint test': [runProject('just')],
    'just release': [runProject('just'), unknown('operand', 'release')],
  },
});
