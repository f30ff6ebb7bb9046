import { type Call, type Claims, code, skim, type Word } from '../../../spec/index.ts';
import {
  fromCode,
  fromJson,
  fromMsbuild,
  fromTaskfile,
  fromToml,
  fromToxIni,
  type TaskReader,
} from './task-readers.ts';

const MOST_TASKS = 64;
const TASK_FILES: readonly (readonly [programs: RegExp, files: string, TaskReader])[] = [
  [/^(poe|pdm|hatch|rye)$/, 'pyproject.toml', fromToml],
  [/^(mise|rtx)$/, 'mise.toml .mise.toml', fromToml],
  [/^tox$/, 'tox.ini', fromToxIni],
  [/^nox$/, 'noxfile.py', fromCode],
  [/^inv(oke)?$/, 'tasks.py', fromCode],
  [/^(rake|rails)$/, 'Rakefile lib/tasks/*.rake', fromCode],
  [/^gradlew?$/, 'build.gradle build.gradle.kts', fromCode],
  [/^msbuild$/i, '*.*proj */*.*proj */*/*.*proj Directory.Build.targets', fromMsbuild],
  [/^pixi$/, 'pixi.toml pyproject.toml', fromToml],
  [/^pipenv$/, 'Pipfile', fromToml],
  [/^deno$/, 'deno.json deno.jsonc', fromJson],
  [/^composer$/, 'composer.json', fromJson],
  [/^(go-)?task$/, 'Taskfile.yml Taskfile.yaml', fromTaskfile],
];

/** What is seen in a task that the project declares for this tool. */
export function declaredTask({ text: name }: Word, call: Call): Claims {
  const [, files, read] = TASK_FILES.find(([programs]) => programs.test(call.program)) ?? [];
  if (!files || !read) return undefined;
  const paths = files
    .split(' ')
    .flatMap((file) => (file.includes('*') ? call.matches(file).slice(0, MOST_TASKS) : file));
  const texts = paths.flatMap((path) => call.readText(path) ?? []);
  const entries = new Set([name]);
  const commands: string[] = [];
  for (const entry of entries) {
    const inner = entries.size < MOST_TASKS ? texts.flatMap((text) => read(text, entry)).filter(Boolean) : [];
    for (const each of inner) entries.add(each);
    if (inner.length === 0 && entry !== name) commands.push(entry);
  }
  return commands.length > 0 && skim(commands.map((line) => code('sh', line, { projectTools: true })));
}
