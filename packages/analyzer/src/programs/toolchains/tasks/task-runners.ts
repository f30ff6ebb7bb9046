import {
  ANY,
  type Call,
  type Claims,
  changeData,
  changeRemote,
  directory,
  HELP,
  hasWord,
  inert,
  mayRun,
  program,
  runProject,
  textOf,
  unknown,
  valued,
  WORDS,
  type Word,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { dryRun } from '../shared/outward.ts';
import { loaded } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';
import { escaped } from './make-expansion.ts';
import { recipeClaims, recipesFor } from './makefile.ts';
import { goalsAndVariables, taskVariable } from './variables.ts';

/** A justfile is a makefile with other indents, parameters after a recipe's name, and `{{…}}` for variables. */
function justRecipes(goals: readonly Word[], given: ReadonlyMap<string, Word>, call: Call): string[] {
  const justfile = call.readText('justfile') ?? call.readText('Justfile') ?? call.readText('.justfile') ?? '';
  const [goal, ...args] = goals.map(textOf);
  const values = new Map([...given].map(([name, { text }]) => [name, text]));
  const asMakefile = escaped(justfile)
    .replace(/^ +/gm, '\t')
    .replace(
      /^(?:export +)?([\w-]+) *:= *(?:["']([^"'\n]*)["'] *\r?$|.*)/gm,
      (_, name, value) => `${name} = ${value ?? ANY}`,
    )
    .replace(/^@?([\w-]+)(?![\w-])(?! =)([^:\n]*):(?!=)/gm, (_, name: string, parameters: string) => {
      for (const [at, parameter] of (name === goal ? (parameters.match(/\S+/g) ?? []) : []).entries()) {
        const [, isRest, key = '', fallback] = /^([+*])?\$*([\w-]*)(?:=["']?([^"']*))?/.exec(parameter) ?? [];
        values.set(key, escaped((isRest ? args.slice(at).join(' ') : args[at]) || (fallback ?? '')));
      }
      return `${name}:`;
    })
    .replace(/\{\{ *([^}\n]*?) *\}\}/g, (_, name: string) => (/^[\w-]+$/.test(name) ? `$(${name})` : ANY));
  return recipesFor(asMakefile, goals.map(textOf), values);
}

const TASKWARRIOR_WORD =
  /^(\d[\d,-]*|\+\w+|(project|due|status):.*|add|annotate|append|config|context|denotate|done|duplicate|edit|execute|import|log|modify|prepend|stop|sync|synchronize|undo)$/;

/** Taskwarrior is called `task` too, and keeps its list in the home folder. */
function taskwarriorClaims(words: readonly Word[], call: Call): Claims {
  if (['Taskfile.yml', 'Taskfile.yaml'].some((name) => call.typeOf(name) === 'file')) return undefined;
  if (hasWord(words, /^(del(ete)?|purge|rm)$/)) return changeData('drop', "Taskwarrior's list");
  return words.map((word) => TASKWARRIOR_WORD.test(word.text) && unknown('operand', word));
}

export const taskRunners = program('just task go-task mage', {
  operands: WORDS,
  effects: ({ words, dryRun }, call) => {
    const { goals, variables } = goalsAndVariables(words);
    const [name, ...args] = dryRun ? [] : goals;
    return [
      name ? runTask(name, args, call) : runProject(call.name),
      args.map(taskNameClaims),
      call.program === 'task' && taskwarriorClaims(goals, call),
      call.program === 'just' && !dryRun && recipeClaims(justRecipes(goals, variables, call)),
      [...variables].map((each) => taskVariable(...each)),
    ];
  },
  options: {
    ...HELP,
    [`-a -n -p -q -s -u -v --unsorted --quiet --silent
        --verbose --force --parallel --fmt --check --unstable`]: inert,
    '-l --list --list-all --dump --summary --show --dry --dry-run': dryRun,
    '-f -t --justfile --taskfile': loaded,
    '-d --dir --working-directory': directory,
    '-c --command': valued((command) => [unknown('option', '--command'), mayRun([command])]),
  },
  examples: {
    'task 1 done': [runProject('task'), unknown('operand', '1'), unknown('operand', 'done')],
    'just lint test': [runProject('just')],
    'just release': [runProject('just'), changeRemote('publish', 'release')],
  },
});
