import { overwritesMany } from '../../../spec/bulk.ts';
import {
  ANY,
  type Call,
  type Claims,
  changeMode,
  create,
  hasWildcard,
  prints,
  read,
  TOKEN,
  transfer,
  unknown,
  unpack,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { taintOf } from '../../../words/taint.ts';
import { beside, removeMatches } from '../patterns.ts';
import { type Bound, pathPattern } from './binding.ts';
import { cmdlet } from './cmdlet.ts';
import { children, each, FILTERS, HERE, PATHS } from './paths.ts';
import { pathsIn } from './providers.ts';

function content(args: Bound, call: Call): Word {
  const values = [...args.get('Value'), ...args.get('InputObject')];
  return values.length > 0
    ? { text: values.map(({ text }) => `${text}\n`).join(''), taint: taintOf(values) }
    : call.stdin;
}

/** For the cmdlets that take their content from the pipeline, and never their path. */
function writes(args: Bound, call: Call, append: boolean): Claims {
  const paths = [...args.get('FilePath').map(pathPattern), ...args.get('LiteralPath')];
  // A value among its arguments has been read in full already.
  const opensFirst = !args.has('Value') && !args.has('InputObject');
  return pathsIn(paths, call.context, 'change', (path) => [
    write(path, { content: content(args, call), append, opensFirst }),
    !append && overwritesMany(path, content(args, call)),
  ]);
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

export const WRITING_CMDLETS = [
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
        args.has('Force') ? unpack(to) : write(to, { recursive: true }),
      ),
    ]),
  }),
];
