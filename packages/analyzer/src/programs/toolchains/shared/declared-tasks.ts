import { ANY, type Call, type Claims, code, outsideText, skim, type Word } from '../../../spec/index.ts';

/** The commands of a task, from its tool's file. An entry may also be the name of another task. */
type TaskReader = (text: string, name: string) => string[];

const MOST_TASKS = 64;
const TASK_TABLE = /^\[(?!project\.|tool\.poetry\.)(?:[\w."-]+\.)?(?:scripts|tasks)(?:\.([\w-]+))?\]/;
const TOML_STRING = /"""(.*?)"""|'''(.*?)'''|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/gs;

/** As `name = …` in a table of scripts or tasks, or as a table of its own below one. */
const fromToml: TaskReader = (text, name) =>
  text.split(/^(?=\[[\w."-]+\]\s*$)/m).flatMap((section) => {
    const [isOfTasks, own] = TASK_TABLE.exec(section) ?? [];
    if (!isOfTasks) return [];
    const entries = section.split(/^(?=[\w.-]+ *=)/m).slice(1);
    const wanted = entries.filter((entry) => (own ?? /^[\w-]+/.exec(entry)?.[0]) === name);
    return wanted
      .flatMap((entry) => [...entry.replace(/\bhelp *= *("[^"]*"|'[^']*')/, '').matchAll(TOML_STRING)])
      .map(
        ([, long, longLiteral, basic, literal]) =>
          (long ?? basic)?.replace(/\\(["\\])/g, '$1') ?? longLiteral ?? literal ?? '',
      );
  });

const fromJson: TaskReader = (text, name) => {
  try {
    const { scripts, tasks } = JSON.parse(text.trimStart().replace(/^\s*\/\/.*/gm, ''));
    const task = (tasks ?? scripts)?.[name];
    const entries = [task?.dependencies, task?.command ?? task].flat().filter((entry) => typeof entry === 'string');
    return entries.map((entry) => outsideText(entry).replace(/^@/, ''));
  } catch {
    return [];
  }
};

/** The entries under a task's `cmds` and `deps`. A variable is filled in where the file gives it one plain value. */
const fromTaskfile: TaskReader = (text, name) => {
  const tasks = text.slice(text.search(/^tasks:/m));
  const indent = /\n( +)\S/.exec(tasks)?.[1] ?? '  ';
  const blocks = tasks.split(new RegExp(`^${indent}(?=\\S)`, 'm'));
  const block = blocks.find((each) => /^["']?(.*?)["']?:(\s|$)/.exec(each)?.[1] === name) ?? '';
  const filledIn = (_: string, variable: string): string => {
    const values = [...text.matchAll(new RegExp(`^ +${variable}: +["']?([\\w./ -]+)["']?\\r?$`, 'gm'))];
    return variable === 'CLI_ARGS' ? '' : (values.length === 1 && values[0]?.[1]) || ANY;
  };
  let key = '';
  return block.split(/\r?\n(?= *(?:- |[\w-]+:(?:\s|$)))/).flatMap((entry) => {
    const [, listKey, rest = ''] =
      /^ *(cmds?|deps|sources|generates|platforms|aliases|dotenv|requires):(.*)/s.exec(entry) ?? [];
    key = listKey ?? key;
    if (!/^(cmds?|deps)$/.test(key)) return [];
    const item = listKey ? rest.trim() : (/^ *- (?:(?:cmd|task|defer): )?(?!\w+:\s)(.*)/s.exec(entry)?.[1] ?? '');
    return (/^\[(.*)\]$/.exec(item)?.[1]?.split(',') ?? [item]).map((line) =>
      line
        .trim()
        .replace(/^[|>]-?\s/, '')
        .replace(/^(["'])(.*)\1$/s, '$2')
        .replace(/\{\{ *\.?(\w*)[^}]{0,200}\}\}/g, filledIn),
    );
  });
};

const TASK_FILES: readonly (readonly [programs: RegExp, files: string, TaskReader])[] = [
  [/^(poe|pdm|hatch|rye)$/, 'pyproject.toml', fromToml],
  [/^pixi$/, 'pixi.toml pyproject.toml', fromToml],
  [/^pipenv$/, 'Pipfile', fromToml],
  [/^deno$/, 'deno.json deno.jsonc', fromJson],
  [/^composer$/, 'composer.json', fromJson],
  [/^(go-)?task$/, 'Taskfile.yml Taskfile.yaml', fromTaskfile],
];

/** What is seen in a task that the project declares for this tool. */
export function declaredTask({ text: name }: Word, call: Call): Claims {
  const [, files, read] = TASK_FILES.find(([programs]) => programs.test(call.program)) ?? [];
  const text = files
    ?.split(' ')
    .map((file) => call.readText(file))
    .find(Boolean);
  if (!text || !read) return undefined;
  const entries = new Set([name]);
  const commands: string[] = [];
  for (const entry of entries) {
    const inner = entries.size < MOST_TASKS ? read(text, entry).filter(Boolean) : [];
    for (const each of inner) entries.add(each);
    if (inner.length === 0 && entry !== name) commands.push(entry);
  }
  return skim(commands.map((line) => code('sh', line, { projectTools: true })));
}
