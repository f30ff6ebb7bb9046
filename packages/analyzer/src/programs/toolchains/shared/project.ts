import { baseName, isWithin, parentOf } from '../../../paths/path.ts';
import { holdsInstalledPrograms } from '../../../paths/places.ts';
import {
  type Call,
  type Claims,
  code,
  create,
  does,
  exec,
  flag,
  HELP,
  hasUnknown,
  type MarkedOptions,
  many,
  network,
  type Options,
  type PlainOptions,
  passes,
  pathOrStdin,
  read,
  remove,
  runProject,
  type Spec,
  script,
  search,
  show,
  spansFolders,
  toWord,
  valued,
  values,
  type Word,
  withOptions,
  withText,
  write,
} from '../../../spec/index.ts';
import { binaryOverSource } from '../../../spec/source-files.ts';
import { foldersUpward } from './folders.ts';

// The shapes of tools that build, test, check and format a project.

/** Whether a word, taken as a path, may lead out of the working folder. */
export function leavesFolder({ text }: Word): boolean {
  return /^([/~]|[a-z]:[\\/])|(^|[\\/])\.\.([\\/]|$)/i.test(text) || hasUnknown(text);
}

/** A file or folder whose code the tool loads, such as a config file or a plug-in. A bare name is the project's. */
export const loaded = valued((word) => leavesFolder(word) && runProject(show(baseName(word.text)), word));

/** An interpreter, by version or by path. */
export const interpreter = valued((word) => !holdsInstalledPrograms(parentOf(word.text), '~') && loaded.claims?.(word));

/** Where a build puts what it makes of the project's code. */
export const built = pathOrStdin('write');

/** Where a compiler puts the program. */
export const linked = valued((output) => [write(output), binaryOverSource(output)]);

/** A folder that the tool empties before it fills it. Its usual ones hold nothing but earlier output. */
export const rebuilt = valued((folder) => [
  !/^(\.\/)?(_?site|book|public|vendor)\/?$/.test(folder.text) && remove(folder, { recursive: true }),
  write(folder),
]);

/** Report formats, each of which may name its file, as in `json:report.json,text`. */
export const reportFormats = valued((formats) =>
  formats.text.split(',').map((format) => {
    const file = /:(?!std(out|err)$)(.+)/s.exec(format)?.[2];
    return file !== undefined && write(withText(formats, file));
  }),
);

/** As a `startup`: the tool loads plug-ins or runs programs that the project's files name, whatever it is asked. */
export const loadsProject = (call: Call): Claims => runProject(call.program);

/** The same, where Facts find one of these files in the working folder or above it. */
export function loadsProjectWith(files: string): (call: Call) => Claims {
  return (call) => {
    const paths = foldersUpward(call).flatMap((folder) => files.split(' ').map((file) => `${folder}/${file}`));
    return paths.some((path) => /^(file|directory)$/.test(call.typeOf(path) ?? '')) && loadsProject(call);
  };
}

/**
 * For a package manager that these files can give code to run. They are looked for only where running it would cost a
 * question: in the subcommands that are `queries` of the registry, and outside the
 * workspace.
 */
export function managerLoadsProject(files: string, queries: string): (call: Call) => Claims {
  return (call) =>
    queries.split(' ').some((query) => call.name.endsWith(` ${query}`)) ||
    !isWithin(call.cwd, call.context.workspace ?? call.cwd)
      ? loadsProjectWith(files)(call)
      : loadsProject(call);
}

/** The project's code, and that of each target which may lie elsewhere. */
export function runTargets(targets: readonly Word[], call: Call): Claims {
  const elsewhere = targets.filter(leavesFolder).map((target) => runProject(call.name, target));
  return [runProject(call.name), elsewhere, passes(targets)];
}

/** Listens on the last of these addresses, or on loopback without one. */
export function listensOn(addresses: readonly Word[]): Claims {
  const address = addresses.at(-1)?.text ?? 'localhost';
  return network(/^(localhost|127\.0\.0\.1|\[?::1\]?)(:\d+)?$|^\d{2,5}$/.test(address) ? 'loopback' : '*', 'listen');
}

/** Runs the project's code; operands pick the files or targets. */
export function runs(options: Options = {}): Spec {
  return { ...does(runTargets, options), startup: loadsProject };
}

/** The same, as a server. `hostOptions` name the address to listen on. */
export function serves(hostOptions: string, options: PlainOptions = {}): Spec {
  const hosts = values('hosts');
  const given: MarkedOptions<typeof hosts> = { ...HELP, ...options, [hostOptions]: hosts };
  return withOptions(given, {
    operands: { targets: many() },
    effects: ({ targets, hosts = [] }, call) => [runTargets(targets, call), listensOn(hosts)],
  });
}

/** Marks the options with which a checker changes the files, and those with which a formatter leaves them alone. */
export const fixes = flag('fixes');
export const onlyChecks = flag('onlyChecks');
type CheckerOptions = MarkedOptions<typeof fixes | typeof onlyChecks>;

interface SourceTool {
  /** It changes the files unless told not to. */
  readonly rewrites?: boolean;
  /** It runs the project's config or plug-ins. */
  readonly loadsCode?: boolean;
}

/** Reads the source files that it is given, or the working folder, and may rewrite them. */
export function checks(options: CheckerOptions = {}, { rewrites = false, loadsCode = false }: SourceTool = {}): Spec {
  const given: CheckerOptions = { ...HELP, ...options };
  return withOptions(given, {
    ...(loadsCode && { startup: loadsProject }),
    operands: { files: many() },
    effects: ({ files, fixes, onlyChecks }, call) => {
      const paths = files.length > 0 ? files.filter(({ text }) => text !== '-') : [toWord('.')];
      const changes = fixes || (rewrites && !onlyChecks);
      return [
        loadsCode && runProject(call.name),
        paths.map((path) => (changes ? write(path, { edits: true }) : readSource(path))),
      ];
    },
  });
}

/** Among files that another command picked, a checker shows single lines, as a search does. */
function readSource(path: Word): Claims {
  return spansFolders(path.text) ? search(path) : read(path);
}

export function formats(options: CheckerOptions = {}): Spec {
  return checks(options, { rewrites: true });
}

export function lints(options: CheckerOptions = {}): Spec {
  return checks(options, { loadsCode: true });
}

/** Runs the rest of its words as a command, with the project's own tools at hand. */
export function wraps(options: Options = {}): Spec {
  return { ...does((words) => exec(words, { projectTools: true }), options), syntax: 'posix' };
}

/** Starts a project or adds files to one: in the folder that it is given, or in the working one. */
export function scaffolds(options: Options = {}): Spec {
  return does(([folder]) => create(folder ?? '.', { folder: 'any' }), options);
}

/** What comes of these sources runs later, unread. One that this command has written or fetched is looked at now. */
export function compile(sources: readonly Word[], call: Call): Claims {
  const language = call.program.endsWith('make') ? 'other' : 'compiled';
  return sources.map((source) => (source.text === '-' ? code(language, call.stdin) : script('other', source)));
}
