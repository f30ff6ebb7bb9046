import { DEEP, inspect, prints, printsPaths, read, search, type Word } from '../../../spec/index.ts';
import { cmdlet } from './cmdlet.ts';
import { children, each, FILTERS, HERE, PATHS } from './paths.ts';
import { pathsIn } from './providers.ts';

export const READING_CMDLETS = [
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
  cmdlet('Select-Xml', `[XPath] ${PATHS} Namespace=`, { effects: each('read', (path) => read(path)) }),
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
        const query = {
          patterns: args.get('Pattern'),
          syntax: args.has('SimpleMatch') ? 'fixed' : 'extended',
          inverts: args.has('NotMatch'),
          showsContext: args.has('Context'),
        } as const;
        return pathsIn(files, call.context, 'read', (path) => search(path, { query }));
      },
    },
  ),
];

function isData(item: Word): boolean {
  return 'kind' in item && (item.kind === 'data' || item.kind === 'number');
}
