import { baseName, parentOf } from '../../../paths/path.ts';
import {
  type Call,
  type Claims,
  code,
  DEEP,
  exec,
  literal,
  mayRun,
  outsideText,
  runProject,
  secret,
  skim,
  TOKEN,
  toWord,
  type Word,
} from '../../../spec/index.ts';
import { isOrdinaryTask, taskNameClaims } from '../../../words/task-names.ts';
import { foldersUpward } from '../shared/folders.ts';
import { leavesFolder } from '../shared/project.ts';
import { mayRunText, runTask } from '../shared/tasks.ts';
import { isAtHand } from './at-hand.ts';

// What `npm run NAME` and its kin come to.

interface Manifest {
  readonly folder: string;
  readonly name: unknown;
  readonly scripts: Readonly<Record<string, unknown>>;
}

export interface ScriptCall {
  readonly name: Word;
  readonly args: readonly Word[];
  /** The workspace packages to run it in, by name or folder. */
  readonly filters?: readonly Word[];
  /** It runs in every workspace package. */
  readonly everywhere?: boolean;
}

export const SOME_PACKAGE = `${DEEP}/${TOKEN}`;

const MOST_MEMBERS = 64;
const USUAL_WORKSPACE_FOLDERS = ['.', 'packages', 'apps'];

export function runScript({ name, args, filters = [], everywhere }: ScriptCall, call: Call): Claims {
  const manifests = filters.length > 0 ? filters.map((filter) => manifestFor(filter, call)) : [nearestManifest(call)];
  const elsewhere = filters.filter(leavesFolder).map((filter) => runProject(call.name, filter));
  return manifests.map((manifest) => {
    if (!manifest || everywhere || literal(name) === undefined)
      return [
        elsewhere,
        unreadScript(name, args, call),
        (everywhere || filters.length > 0) && memberScripts(name, call),
      ];
    if (typeof manifest.scripts[name.text] !== 'string') return missingScript(name, args, call);
    return [
      // What was read often ends in more unseen code, so the name still counts.
      taskNameClaims(name),
      scriptOf(manifest, `pre${name.text}`, []),
      scriptOf(manifest, name.text, args),
      scriptOf(manifest, `post${name.text}`, []),
    ];
  });
}

/** What is seen in this script of each workspace package. Builds and checks are left unread: there are many of them. */
export function memberScripts(name: Word, call: Call): Claims {
  if (isOrdinaryTask(name.text)) return undefined;
  const files = ['packages', 'apps', 'services', 'libs'].flatMap((folder) => call.matches(`${folder}/*/package.json`));
  const manifests = files.slice(0, MOST_MEMBERS).flatMap((file) => manifestIn(parentOf(file), call) ?? []);
  return skim(manifests.map((manifest) => scriptOf(manifest, name.text, [])));
}

export function hasScript(name: Word, call: Call): boolean {
  return typeof nearestManifest(call)?.scripts[name.text] === 'string';
}

/** Scripts that the package manager runs by itself. Setting up the project's git hooks is part of installing it. */
export function lifecycleScripts(events: readonly string[], call: Call): Claims {
  const scripts = nearestManifest(call)?.scripts ?? {};
  return events
    .flatMap((event) => [`pre${event}`, event, `post${event}`].map((name) => scripts[name]))
    .map(
      (text) => typeof text === 'string' && mayRunText(text.replace(/\b(husky|lefthook|simple-git-hooks)\b/g, 'true')),
    );
}

export function installScripts(call: Call): Claims {
  return lifecycleScripts(['install', 'prepare'], call);
}

/** The folders of the selected packages. One that cannot be found may be any folder below. */
export function packageFolders(filters: readonly Word[], call: Call): string[] {
  return filters.map(
    (filter) => manifestFor(filter, call)?.folder ?? (leavesFolder(filter) ? filter.text : SOME_PACKAGE),
  );
}

function scriptOf({ folder, scripts }: Manifest, name: string, args: readonly Word[]): Claims {
  const text = scripts[name];
  if (typeof text !== 'string') return undefined;
  const around = { directory: folder, projectTools: true, args: [toWord('sh'), ...args] };
  return [runProject(`${name} script`, folder), code('sh', args.length > 0 ? `${text} "$@"` : text, around)];
}

/** Except for npm, the name may also be a program's. */
function unreadScript(name: Word, args: readonly Word[], call: Call): Claims {
  if (name.text === 'env') return secret('show', 'the environment');
  const mayBeProgram = call.program !== 'npm' && !isOrdinaryTask(name.text);
  if (mayBeProgram && isAtHand(name.text, call))
    return [runProject(call.name), exec([name, ...args], { projectTools: true })];
  return [runTask(name, args, call), mayBeProgram && mayRun([name, ...args])];
}

function missingScript(name: Word, args: readonly Word[], call: Call): Claims {
  const triesProgram = call.program !== 'npm' && !isOrdinaryTask(name.text) && !name.text.includes(':');
  return triesProgram ? exec([name, ...args], { projectTools: true }) : unreadScript(name, args, call);
}

function nearestManifest(call: Call): Manifest | undefined {
  for (const folder of foldersUpward(call)) {
    const manifest = manifestIn(folder, call);
    if (manifest || call.typeOf(`${folder}/package.json`) === 'file') return manifest;
  }
  return undefined;
}

function manifestFor(filter: Word, call: Call): Manifest | undefined {
  const wanted = literal(filter);
  if (wanted === undefined || /[*!{[]|\.\.\./.test(wanted)) return undefined;
  if (/^[^@].*\//.test(wanted)) return manifestIn(wanted, call);
  const shortName = baseName(wanted);
  return USUAL_WORKSPACE_FOLDERS.map((folder) => manifestIn(`${folder}/${shortName}`, call)).find(
    (manifest) => typeof manifest?.name === 'string' && baseName(manifest.name) === shortName,
  );
}

function manifestIn(folder: string, call: Call): Manifest | undefined {
  const text = call.readText(`${folder}/package.json`);
  if (text === undefined) return undefined;
  try {
    const { name, scripts } = JSON.parse(text.trimStart(), (_, value) =>
      typeof value === 'string' ? outsideText(value) : value,
    );
    return { folder, name, scripts: scripts ?? {} };
  } catch {
    return undefined;
  }
}
