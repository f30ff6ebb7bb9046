import {
  ANY,
  type Call,
  type Claims,
  changeMode,
  create,
  DEEP,
  hasWildcard,
  inspect,
  prints,
  printsPaths,
  read,
  STAR,
  search,
  TOKEN,
  transfer,
  unknown,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { taintOf } from '../../../words/taint.ts';
import { beside, inEveryFolder, pattern, removeMatches } from '../patterns.ts';
import type { Bound } from './binding.ts';
import { cmdlet } from './cmdlet.ts';
import { pathsIn, type Use } from './providers.ts';

const PATHS = '[Path] LiteralPath|PSPath|LP=';
const FILTERS = 'Filter= Include= Exclude= Force';
const HERE: readonly Word[] = [{ text: '.' }];

/** Claims for each path that the cmdlet is given. */
const each =
  (use: Use, onFile: (path: Word, args: Bound, call: Call) => Claims, fallback: readonly Word[] = []) =>
  (args: Bound, call: Call): Claims =>
    pathsIn(args.paths.length > 0 ? args.paths : fallback, call.context, use, (path) => onFile(path, args, call));

/** What `-Filter` or `-Include` narrows the names to. */
function namePatterns(args: Bound): string[] {
  const given = args.has('Filter') ? args.get('Filter') : args.get('Include');
  return given.length > 0 ? given.map((word) => pattern(word).text) : [STAR];
}

function children(path: Word, args: Bound): Word[] {
  const isDeep = args.has('Recurse') || args.has('Depth');
  const isPattern = hasWildcard(path.text);
  const narrows = args.has('Filter') || args.has('Include');
  const folder = isPattern && narrows ? path.text.replace(/[\\/]?\uFDD1$/, '') || '.' : path.text;
  const inside =
    isPattern && !narrows
      ? []
      : namePatterns(args).map((name) => withText(path, `${folder.replace(/\\$/, '\\.')}/${name}`));
  // The path may be a file, which is then listed itself.
  const isItself = isPattern ? !narrows : /[^\\/.]\.\w+$|(^|[\\/])(\.\w|id_)[^\\/]*$/.test(path.text);
  const found = [...(isItself ? [path] : []), ...inside];
  return isDeep ? found.map(inEveryFolder) : found;
}

function content(args: Bound, call: Call): Word {
  const values = [...args.get('Value'), ...args.get('InputObject')];
  return values.length > 0
    ? { text: values.map(({ text }) => `${text}\n`).join(''), taint: taintOf(values) }
    : call.stdin;
}

/** For the cmdlets that take their content from the pipeline, and never their path. */
function writes(args: Bound, call: Call, append: boolean): Claims {
  const paths = [...args.get('FilePath'), ...args.get('LiteralPath')].map(pattern);
  return pathsIn(paths, call.context, 'change', (path) => write(path, { content: content(args, call), append }));
}

function moves(how: 'copy' | 'move') {
  return each(how === 'copy' ? 'read' : 'change', (from, args, call) =>
    pathsIn(args.has('Destination') ? args.get('Destination') : HERE, call.context, 'change', (to) =>
      transfer(
        how,
        from,
        withText(to, to.text.replace(/\\$/, '\\.')),
        how === 'copy' ? { recursive: args.has('Recurse') } : {},
      ),
    ),
  );
}

export const FILE_CMDLETS = [
  cmdlet(
    'Get-ChildItem gci ls dir',
    `${PATHS} [Filter] Include= Exclude= Force Recurse|s|r Depth= Name File|af Directory|ad Hidden|ah|h ReadOnly|ar System|as Attributes= FollowSymlink`,
    {
      yields: 'files',
      effects: each(
        'read',
        (path, args, call) => [
          inspect(path, { recursive: args.has('Recurse') }),
          args.has('Name') ? printsPaths([DEEP]) : printsPaths(children(path, args).map(call.locate)),
        ],
        HERE,
      ),
    },
  ),
  cmdlet('Get-Item gi Resolve-Path rvpa Convert-Path cvpa', `${PATHS} ${FILTERS} Relative`, {
    yields: 'files',
    effects: each('read', (path, _, call) => [inspect(path), printsPaths([call.locate(path)])]),
  }),
  cmdlet('Test-Path', `${PATHS} ${FILTERS} PathType|Type= IsValid NewerThan= OlderThan=`, {
    yields: 'data',
    effects: each('test', (path) => inspect(path)),
  }),
  cmdlet('Get-FileHash Get-Acl Get-AuthenticodeSignature', `${PATHS} [Algorithm]`, {
    effects: each('read', (path) => inspect(path), HERE),
  }),
  cmdlet('Get-ItemProperty gp Get-ItemPropertyValue gpv', `${PATHS} [Name]`, {
    effects: each('read', (path) => inspect(path)),
  }),
  cmdlet(
    'Get-Content gc cat type',
    `${PATHS} ${FILTERS} TotalCount|First|Head= Tail|Last= ReadCount= Raw Wait Encoding= Delimiter= AsByteStream Stream=`,
    {
      yields: 'data',
      effects: each('read', (path, _, call) => [read(path), prints(call.contentOf(path))]),
    },
  ),
  cmdlet('Import-Csv ipcsv Import-PowerShellDataFile', `${PATHS} [Delimiter] Header= Encoding=`, {
    yields: 'data',
    effects: each('read', (path) => read(path)),
  }),
  cmdlet('Format-Hex fhx', `${PATHS} Count= Offset= Encoding=`, {
    effects: (args, call) => !args.input.some(isData) && each('read', (path) => read(path))(args, call),
  }),
  cmdlet(
    'Select-String sls',
    `[Pattern] ${PATHS} InputObject= SimpleMatch CaseSensitive Quiet List NotMatch AllMatches Raw NoEmphasis Context= Encoding= Include= Exclude=`,
    {
      yields: 'data',
      effects: (args, call) => {
        // Piped text is searched itself, and a piped file is opened.
        const files =
          args.has('Path') || args.has('LiteralPath') ? args.paths : args.input.filter((item) => !isData(item));
        return pathsIn(files, call.context, 'read', (path) => search(path, { patterns: args.get('Pattern') }));
      },
    },
  ),
  cmdlet('Remove-Item ri rm rmdir del erase rd', `${PATHS} ${FILTERS} Recurse`, {
    effects: each('change', (path, args) => {
      const isNarrowed = args.has('Filter') || (args.has('Include') && hasWildcard(path.text));
      return (isNarrowed ? children(path, args) : [path]).map((match) => removeMatches(match, args.has('Recurse')));
    }),
  }),
  cmdlet('Copy-Item cpi cp copy', `${PATHS} [Destination] ${FILTERS} Recurse Container PassThru`, {
    effects: moves('copy'),
  }),
  cmdlet('Move-Item mi mv move', `${PATHS} [Destination] ${FILTERS} PassThru`, { effects: moves('move') }),
  cmdlet('Rename-Item rni ren', `${PATHS} [NewName] Force PassThru`, {
    effects: each('change', (path, args) =>
      args.get('NewName').map((name) => transfer('move', path, beside(path, name))),
    ),
  }),
  cmdlet('New-Item ni', '[Path] Name= ItemType|Type= Value|Target= Force', {
    yields: 'files',
    effects: each(
      'change',
      (folder, args, call) => {
        const [[name], [target]] = [args.get('Name'), args.get('Value')];
        const path = name ? withText(folder, `${folder.text}/${name.text}`) : folder;
        const type = args.get('ItemType')[0]?.text ?? 'file';
        const made = /^d/i.test(type)
          ? create(path, { folder: 'any' })
          : /^f/i.test(type)
            ? write(path, { content: target ?? { text: '' } })
            : transfer('link', call.locate(target ?? ANY), path);
        return [made, prints(call.locate(path))];
      },
      HERE,
    ),
  }),
  cmdlet('mkdir md', '[Path] Name= Force', {
    effects: each(
      'change',
      (path, args) =>
        create(withText(path, [path, ...args.get('Name')].map(({ text }) => text).join('/')), { folder: 'any' }),
      HERE,
    ),
  }),
  cmdlet('New-TemporaryFile', '', { yields: 'files', effects: () => prints(`/tmp/${TOKEN}.tmp`) }),
  ...(['Set-Content sc', 'Add-Content ac'] as const).map((names) =>
    cmdlet(
      names,
      `[FilePath|Path] [Value] LiteralPath|PSPath|LP= ${FILTERS} Encoding= NoNewline PassThru AsByteStream`,
      {
        effects: (args, call) => [
          writes(args, call, names.startsWith('Add')),
          !args.has('FilePath') && !args.has('LiteralPath') && args.input.map((path) => write(path)),
        ],
      },
    ),
  ),
  cmdlet(
    'Out-File Export-Csv epcsv Export-Clixml',
    '[FilePath|Path] [Encoding] LiteralPath|PSPath|LP= InputObject= Append Force NoClobber NoNewline Width= NoTypeInformation Delimiter=',
    {
      effects: (args, call) => writes(args, call, args.has('Append')),
    },
  ),
  cmdlet('Tee-Object tee', '[FilePath|Path] LiteralPath|PSPath|LP= Variable= InputObject= Append Encoding=', {
    yields: 'input',
    effects: (args, call) => writes(args, call, args.has('Append')),
  }),
  cmdlet('Clear-Content clc Clear-Item cli Set-Item si', `${PATHS} [Value] ${FILTERS}`, {
    // Emptying many files loses as much as deleting them.
    effects: each('change', (path) => [write(path), hasWildcard(path.text) && removeMatches(path, false)]),
  }),
  cmdlet(
    'Set-ItemProperty sp New-ItemProperty Remove-ItemProperty rp Clear-ItemProperty Rename-ItemProperty Set-Acl Unblock-File',
    `${PATHS} [Name] [Value] AclObject= Type|PropertyType= Force`,
    {
      effects: each('change', (path) => [changeMode(path), unknown('operand', path)]),
    },
  ),
  cmdlet('Compress-Archive', `${PATHS} [DestinationPath] CompressionLevel= Update Force`, {
    effects: each('read', (path, args) => [
      read(path, { recursive: true }),
      args.get('DestinationPath').map((to) => write(to)),
    ]),
  }),
  cmdlet('Expand-Archive', `${PATHS} [DestinationPath] Force`, {
    effects: each('read', (path, args, call) => [
      read(path),
      pathsIn(args.has('DestinationPath') ? args.get('DestinationPath') : HERE, call.context, 'change', (to) =>
        write(to, { recursive: true }),
      ),
    ]),
  }),
];

function isData(item: Word): boolean {
  return 'kind' in item && (item.kind === 'data' || item.kind === 'number');
}
