import { secretKind } from '../../../paths/secrets.ts';
import {
  attachedText,
  type Call,
  type Claims,
  changeRemote,
  code,
  directory,
  does,
  flag,
  HELP,
  inert,
  many,
  means,
  program,
  runProject,
  secret,
  text,
  textOf,
  unknown,
  valued,
  values,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { isSecretName } from '../../../words/variables.ts';
import { targetClaims } from '../native/targets.ts';
import { compile, loaded, runTargets } from '../shared/project.ts';
import { recipeClaims, recipesFor } from './makefile.ts';
import { goalsAndVariables, taskVariable } from './variables.ts';

export const make = program('make gmake', {
  options: {
    ...HELP,
    [`-B -d -e -i -k -r -R -s -S -t -v -w --always-make --environment-overrides --ignore-errors --keep-going --silent
      --quiet --no-builtin-rules --print-directory --no-print-directory --touch --trace
      --warn-undefined-variables --no-builtin-variables --no-keep-going --no-silent`]: inert,
    // A count that stands apart is read as a goal, which changes nothing.
    '-j -l -O --jobs --load-average --output-sync --debug': attachedText,
    '-o -W --old-file --what-if': text,
    '-n -q --dry-run --just-print --recon --question': flag('dryRun'),
    '-p --print-data-base': means(secret('show', 'the environment')),
    '-I --include-dir': loaded,
    '-C --directory': directory,
    '-f --file --makefile': values('files'),
    '-E --eval': valued((source) => code('other', source)),
  },
  operands: { words: many() },
  effects: ({ words, files, dryRun }, call) => {
    const { goals, variables } = goalsAndVariables(words);
    // Even a dry run evaluates the makefile.
    const reading = [runProject('make'), compile(files, call), [...variables].map((each) => taskVariable(...each))];
    const usual = () => call.readText('GNUmakefile') ?? call.readText('Makefile') ?? call.readText('makefile');
    const makefile =
      files.length > 0
        ? files.map((file) => call.readText(file.text === '-' ? '/dev/stdin' : file) ?? '').join('\n')
        : usual();
    const given = new Map([...variables].map(([name, { text }]) => [name, text]));
    const recipes = recipesFor(makefile ?? '', goals.map(textOf), given, call);
    if (dryRun) return [reading, printsSecrets(makefile ?? '', recipes, call)];
    return [reading, goals.map(taskNameClaims), recipeClaims(recipes)];
  },
  examples: {
    'make -j8 -C lib test V=1': [runProject('make', 'lib')],
    'make -n install': [runProject('make')],
    'make deploy': [runProject('make'), changeRemote('deploy', 'deploy')],
    'make SHELL=./x': [runProject('make'), unknown('operand', 'SHELL=./x')],
  },
});

/** A dry run prints each line with its variables filled in, also those from a secret file that the makefile includes. */
function printsSecrets(makefile: string, recipes: readonly string[], call: Call): Claims {
  const included = [...makefile.matchAll(/^[-s]?include +(\S+)/gm)].map(([, file = '']) => file);
  const usesSecret = [...makefile.matchAll(/^\t.*/gm)].some(([line]) =>
    [...line.matchAll(/(?<!\$)\$[({](\w+)/g)].some(
      ([, name = '']) =>
        isSecretName(name) && recipes.some((recipe) => recipe.includes(line.replace(/^[\t@+-]+|\$.*/g, ''))),
    ),
  );
  return usesSecret && included.map((file) => secretKind(call.locate(file)) && secret('show', file));
}

export const ninja = program('ninja samu', {
  ...does((targets, call) => [runTargets(targets, call), targets.map(targetClaims)], {
    '-n -v --verbose --quiet': inert,
    '-d -j -k -l -t -w': text,
    '-f': loaded,
    '-C': directory,
  }),
  examples: { 'ninja -C build': [runProject('ninja', 'build')] },
});
