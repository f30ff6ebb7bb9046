import { baseName, parentOf } from '../../../paths/path.ts';
import { ANY, concealed, prints, SILENCE, secret, TOKEN } from '../../../spec/index.ts';
import { constructorClaims } from '../dotnet.ts';
import { cmdlet } from './cmdlet.ts';

const open = { isOpen: true } as const;

/** The cmdlets that work on objects, or on the shell. Their script blocks are read whatever they are given as. */
export const OBJECT_CMDLETS = [
  cmdlet('Where-Object where ? Sort-Object sort Get-Unique gu', 'InputObject=', { ...open, yields: 'input' }),
  cmdlet(
    'ForEach-Object foreach %',
    '[Process] Begin= End= Parallel= MemberName= ArgumentList|Args= InputObject= ThrottleLimit=',
    open,
  ),
  cmdlet(
    'Select-Object select',
    '[Property] ExpandProperty= ExcludeProperty= First= Last= Skip= SkipLast= Index= Unique InputObject=',
    open,
  ),
  cmdlet('Write-Output echo write', '[InputObject] NoEnumerate', open),
  cmdlet(
    'Measure-Object measure Out-String ConvertTo-Json ConvertFrom-Json ConvertTo-Csv ConvertFrom-Csv ConvertFrom-StringData Join-String Test-Json New-TimeSpan',
    '',
    { ...open, yields: 'data' },
  ),
  cmdlet(
    `Format-Table ft Format-List fl Format-Wide fw Group-Object group Compare-Object compare diff Get-Member gm Out-Host oh Out-Default
    Measure-Command ConvertTo-Html Get-Random`,
    '',
    open,
  ),
  cmdlet(
    `Write-Host Write-Warning Write-Error Write-Verbose Write-Debug Write-Information Write-Progress Start-Sleep sleep Clear-Host cls clear
    Set-StrictMode Wait-Process Wait-Job Set-Clipboard scb`,
    '',
    {
      ...open,
      effects: (_, { stdin }) => [
        prints(SILENCE),
        stdin.taint?.secret !== undefined && secret('show', stdin.taint.secret),
      ],
    },
  ),
  cmdlet('Out-Null', '', { ...open, effects: () => prints(SILENCE) }),
  cmdlet('Get-Date New-Guid', '[Date] Format= UFormat=', {
    ...open,
    yields: 'data',
    effects: (args) =>
      args.has('Format') && args.get('Format').every(({ text }) => /^[\w-]+$/.test(text)) && prints(TOKEN),
  }),
  cmdlet('Get-Location gl pwd', '', { yields: 'files', effects: (_, call) => prints(call.cwd) }),
  cmdlet('Set-Location sl cd chdir', '[Path] LiteralPath|PSPath|LP= PassThru'),
  cmdlet('Push-Location pushd', '[Path] LiteralPath|PSPath|LP= PassThru'),
  cmdlet('Pop-Location popd', 'PassThru'),
  cmdlet('Join-Path', '[Path] [ChildPath] [AdditionalChildPath] Resolve', {
    yields: 'data',
    effects: (args) => {
      const children = [...args.get('ChildPath'), ...args.get('AdditionalChildPath')];
      const tail = children.map(({ text, maybeEmpty }) => (maybeEmpty ? ANY : text)).join('/');
      return args.paths.map(({ text }) => prints(`${text.replace(/\\$/, '\\.')}/${tail}\n`));
    },
  }),
  cmdlet('Split-Path', '[Path] LiteralPath= Parent Leaf LeafBase Extension Qualifier NoQualifier Resolve IsAbsolute', {
    yields: 'data',
    effects: (args) =>
      !['LeafBase', 'Extension', 'Qualifier', 'NoQualifier', 'IsAbsolute'].some(args.has) &&
      args.paths.map(({ text }) => {
        const path = text.replaceAll('\\', '/').replace(/(?<=.)\/$/, '');
        return prints(`${args.has('Leaf') ? baseName(path) : path.includes('/') ? parentOf(path) : ANY}\n`);
      }),
  }),
  cmdlet('New-Object', '[TypeName] [ArgumentList|Args] Property=', {
    effects: (args) =>
      args
        .get('TypeName')
        .map((type) => constructorClaims(type.text.toLowerCase().replace(/^system\./, ''), args.get('ArgumentList'))),
  }),
  cmdlet('Set-Variable set sv New-Variable nv Clear-Variable clv Remove-Variable rv', '[Variable|Name] [Value] Force'),
  cmdlet('Set-Alias sal New-Alias nal Import-Alias Update-TypeData New-PSDrive ndr Add-Type', '', {
    ...open,
    effects: (_, call) => concealed('blind-spot', call.program),
  }),
];
