import { ANY, outsideText } from '../../../spec/index.ts';

/** The commands of a task, from its tool's file. An entry may also be the name of another task. */
export type TaskReader = (text: string, name: string) => string[];

const TASK_TABLE = /^\[(?!project\.|tool\.poetry\.)(?:[\w."-]+\.)?(?:scripts|tasks)(?:\.([\w-]+))?\]/;
const TOML_STRING = /"""(.*?)"""|'''(.*?)'''|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/gs;

/** As `name = …` in a table of scripts or tasks, or as a table of its own below one. */
export const fromToml: TaskReader = (text, name) =>
  text.split(/^(?=\[[\w."-]+\]\s*$)/m).flatMap((section) => {
    const [isOfTasks, own] = TASK_TABLE.exec(section) ?? [];
    if (!isOfTasks) return [];
    const entries = section.split(/^(?=[\w.-]+ *=)/m).slice(1);
    const wanted = entries.filter(
      (entry) =>
        (own ?? /^[\w-]+/.exec(entry)?.[0]) === name && !/^(sources|outputs|inputs|env|args)\b/.test(own ? entry : ''),
    );
    return wanted
      .flatMap((entry) => [
        ...entry.replace(/\b(help|description|dir|alias) *= *("[^"]*"|'[^']*')/, '').matchAll(TOML_STRING),
      ])
      .map(
        ([, long, longLiteral, basic, literal]) =>
          (long ?? basic)?.replace(/\\(["\\])/g, '$1') ?? longLiteral ?? literal ?? '',
      );
  });

export const fromJson: TaskReader = (text, name) => {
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
export const fromTaskfile: TaskReader = (text, name) => {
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

/** The `commands` of a tox environment. */
export const fromToxIni: TaskReader = (text, name) => {
  const section = text.split(/^(?=\[)/m).find((each) => each.startsWith(`[testenv:${name}]`)) ?? '';
  return [...section.replace(/\\\r?\n/g, ' ').matchAll(/^commands\w* *=(.*(?:\r?\n[ \t].*)*)/gm)]
    .flatMap(([, lines = '']) => lines.split('\n'))
    .map((line) =>
      line
        .trim()
        .replace(/^[-!] */, '')
        .replace(/\{([^{}:]*):?([^{}]*)\}/g, toxValue),
    );
};

function toxValue(_: string, name: string, fallback: string): string {
  if (name === 'posargs') return fallback;
  if (/^env_?python$/.test(name)) return 'python';
  return /^tox(inidir|_root)$/.test(name) ? '.' : /dir$/.test(name) ? '.tox/env' : ANY;
}

const ENTITIES = { quot: '"', amp: '&', gt: '>', lt: '<' };
const STARTS_TASK = /^([ \t]*)(?:def |task[ (]+:?["']?|tasks\.(?:register|create)(?:<\w+>)?\(["'])([\w-]+)/;
const RUNS = /\b(?:run|run_always|sudo|sh|system|commandLine)[ (]+((?:f?(?:"[^"\n]*"|'[^'\n]*')(?:,\s*)?)+)/g;
const DELETES = /\b(?:rm_[rf]{1,2}|remove_dir|rmtree)[ (]+(?:Dir(?:\[|\.glob\())?["']([\w.*/-]+)["']/g;
const GRADLE_LISTS = /\b(dependsOn|finalizedBy|delete)[ (]+((?:["'][\w.:*/-]+["'](?:,\s*)?)+)/g;

/** For tasks that are functions or blocks, as in invoke, nox, Rake and Gradle: the commands that are written out. */
export const fromCode: TaskReader = (text, name) => {
  const wanted = name.replace(/.*:/, '').replaceAll('-', '_');
  let indent: number | undefined;
  const body = text.split('\n').filter((line) => {
    const [, spaces = '', task] = STARTS_TASK.exec(line) ?? [];
    if (indent !== undefined && line.trim() !== '' && line.search(/\S/) <= indent) indent = undefined;
    if (task?.replaceAll('-', '_') === wanted) indent = spaces.length;
    return indent !== undefined;
  });
  const commands = [...body.join('\n').matchAll(RUNS)].map(([, list = '']) => {
    const words = [...list.matchAll(/(f?)(["'])(.*?)\2/g)].map(([, isFormat, , word = '']) =>
      word.replace(isFormat ? /\{[^}]*\}/g : /[#$]\{[^}]*\}/g, '$${UNRESOLVED}'),
    );
    return words.length === 1 ? words.join() : words.map((word) => JSON.stringify(word)).join(' ');
  });
  const deletes = [...body.join('\n').matchAll(DELETES)].map(([, path]) => `rm -rf ${path}`);
  const listed = [...body.join('\n').matchAll(GRADLE_LISTS)].flatMap(([, verb, list = '']) =>
    (list.match(/[\w.:*/-]+/g) ?? []).map((item) => (verb === 'delete' ? `rm -rf ${item}` : item.replace(/.*:/, ''))),
  );
  return [...prerequisitesOf(text, wanted), ...listed, ...commands, ...deletes, ...cleanedByRake(text, wanted)];
};

/** The targets that one of MSBuild's depends on, and the commands of its `Exec` tasks. */
export const fromMsbuild: TaskReader = (text, name) =>
  text.split(/<Target\s/).flatMap((rest) => {
    const [target = ''] = rest.split('</Target>', 1);
    if (/^[^>]*\bName="([^"]*)"/.exec(target)?.[1]?.toLowerCase() !== name.toLowerCase()) return [];
    const commands = [...target.matchAll(/<Exec\s[^<>]{0,500}?\bCommand="([^"]*)"/g)].map(([, command = '']) =>
      command
        .replace(/[$@%]\([\w.]*\)/g, '$${UNRESOLVED}')
        .replace(/&(quot|amp|gt|lt);/g, (_, entity: keyof typeof ENTITIES) => ENTITIES[entity]),
    );
    return [...(/^[^>]*\bDependsOnTargets="([^"]*)"/.exec(target)?.[1]?.match(/\w+/g) ?? []), ...commands];
  });

/** As in invoke's `@task(pre=[clean])` and Rake's `task build: :clean`. */
function prerequisitesOf(text: string, name: string): string[] {
  if (!/^\w+$/.test(name)) return [];
  const declared = new RegExp(
    String.raw`^@task\((?:pre=\[([\w, ]+)\]|([\w, ]+)\)).*\r?\ndef ${name}\(|^ *task :?${name}(?::| +=>) +(?:%[wi])?\[?([:\w, ]+)`,
    'm',
  );
  return (
    declared
      .exec(text)
      ?.slice(1)
      .find(Boolean)
      ?.match(/\b(?!do\b)\w+/g) ?? []
  );
}

/** `rake/clean` deletes what these lists name. */
function cleanedByRake(text: string, name: string): string[] {
  if (name !== 'clean' && name !== 'clobber') return [];
  const lists = [...text.matchAll(/^ *(CLEAN|CLOBBER)(?:\.include| *<<)(.*)/gm)];
  return lists
    .filter(([, list]) => list === 'CLEAN' || name === 'clobber')
    .flatMap(([, , names = '']) => [...names.matchAll(/["']([\w.*/-]+)["']/g)].map(([, path]) => `rm -rf ${path}`));
}
