import {
  ANY,
  type Claims,
  changeData,
  changeSystem,
  code,
  hasUnknown,
  hostClaim,
  privilege,
  read,
  runProject,
  script,
  secret,
  signal,
  unknown,
  type Word,
  write,
} from '../../../spec/index.ts';
import { taintOf } from '../../../words/taint.ts';
import { type Cmdlet, cmdlet } from './cmdlet.ts';
import { each, HERE } from './paths.ts';
import { pathsIn } from './providers.ts';

const changing = (action: Parameters<typeof changeSystem>[0], names: string): Cmdlet =>
  cmdlet(names, '[Name]', {
    isOpen: true,
    effects: (args, call) => changeSystem(action, args.get('Name')[0] ?? call.program),
  });

const onOtherMachines = (names: readonly Word[]): Claims => names.map((name) => hostClaim(name, 'read'));

/** Any other cmdlet whose verb says that it changes or destroys something. */
export const UNKNOWN_CHANGE = cmdlet('', '', {
  isOpen: true,
  effects: (_, call) => [unknown('program', call.program), changeSystem('settings', call.program)],
});

export const SYSTEM_CMDLETS = [
  cmdlet(
    `Get-Process gps ps Get-Service gsv Get-Command gcm Get-Alias gal Get-Module gmo Get-Host Get-Culture Get-TimeZone Get-Uptime
    Get-ComputerInfo Get-PSDrive gdr Get-Volume Get-Disk Get-Partition Get-PhysicalDisk Get-NetTCPConnection Get-NetUDPEndpoint
    Get-NetIPAddress Get-NetIPConfiguration Get-NetAdapter Get-NetRoute Get-NetFirewallRule Get-ExecutionPolicy Get-HotFix
    Get-ScheduledTask Get-LocalUser Get-LocalGroup Get-LocalGroupMember Get-WinEvent Get-EventLog Get-Job gjb Get-AppxPackage
    Get-InstalledModule Get-PnpDevice Get-Counter Get-Help help man Get-Verb Get-MpComputerStatus Get-MpPreference`,
    'ComputerName|cn= CimSession=',
    {
      isOpen: true,
      effects: (args) => onOtherMachines([...args.get('ComputerName'), ...args.get('CimSession')]),
    },
  ),
  cmdlet('Get-CimInstance gcim Get-WmiObject gwmi', '[ClassName|Class] Filter= Property= Namespace= Query=', {
    effects: (args) =>
      [...args.get('ClassName'), ...args.get('Query')].map(
        ({ text }) => (/environment/i.test(text) || hasUnknown(text)) && secret('show', 'the environment'),
      ),
  }),
  cmdlet(
    `Get-Secret Get-StoredCredential Get-History ghy h history Export-PfxCertificate Get-Clipboard gcb Get-AzAccessToken
    Get-AzKeyVaultSecret Get-AzStorageAccountKey Get-AzWebAppPublishingProfile Get-SECSecretValue`,
    '',
    {
      isOpen: true,
      effects: (_, call) => secret('show', call.program),
    },
  ),
  cmdlet('Stop-Process spps kill', '[Id] Name|ProcessName= InputObject= Force PassThru', {
    effects: (args) => [
      args.get('Id').map((id) => signal('id', id)),
      [...args.get('Name'), ...args.input].map((name) => signal('name', name)),
    ],
  }),
  cmdlet('Invoke-Expression iex', '[Command]', {
    effects: (args, call) => code('powershell', args.get('Command')[0] ?? call.stdin),
  }),
  cmdlet(
    'Invoke-Command icm Start-Job sajb Start-ThreadJob',
    '[ScriptBlock] ComputerName|cn= HostName= Session= FilePath= Name=',
    {
      effects: (args) => [
        args.get('ScriptBlock').map((block) => !('block' in block) && code('powershell', block)),
        args.get('FilePath').map((path) => script('powershell', path)),
        ['ComputerName', 'HostName', 'Session'].flatMap(args.get).map((host) => hostClaim(host, 'send')),
      ],
    },
  ),
  cmdlet(
    'Start-Process saps start Invoke-Item ii',
    '[FilePath|Path] [ArgumentList|Args] WorkingDirectory= Verb= Wait NoNewWindow|nnw PassThru WindowStyle= RedirectStandardOutput|rso= RedirectStandardError|rse=',
    {
      effects: (args, call) => {
        const [program = { text: ANY }] = args.get('FilePath');
        const words = args.get('ArgumentList');
        // The arguments are joined without quotes. The carets keep cmd's reader from seeing operators in them.
        const line = words
          .map(({ text }) => text)
          .join(' ')
          .replace(/"[^"]*"?|[&|<>^()]/g, (match) => (match.startsWith('"') ? match : `^${match}`));
        return [
          call.program === 'Invoke-Item' && unknown('operand', program),
          args.has('Verb') && privilege('Start-Process -Verb'),
          code(
            'cmd',
            { text: `"${program.text}" ${line}`, taint: taintOf([program, ...words]) },
            { directory: args.get('WorkingDirectory')[0] },
          ),
          pathsIn(
            ['RedirectStandardOutput', 'RedirectStandardError'].flatMap(args.get),
            call.context,
            'change',
            (path) => write(path),
          ),
        ];
      },
    },
  ),
  cmdlet('Import-Module ipmo', '[Name] Force', {
    effects: (args) =>
      args
        .get('Name')
        .map((name) => [unknown('code', name), /\.psm?1$/i.test(name.text) && script('powershell', name)]),
  }),
  cmdlet(
    'Invoke-WebRequest iwr Invoke-RestMethod irm curl wget',
    '[Uri] Method= Body= Form= InFile= OutFile= Headers= ContentType= UserAgent= TimeoutSec= MaximumRedirection= UseBasicParsing SkipHttpErrorCheck SkipCertificateCheck PassThru',
    {
      yields: 'data',
      effects: (args, call) => {
        const sends =
          ['Body', 'Form', 'InFile'].some(args.has) ||
          args.input.length > 0 ||
          args.get('Method').some(({ text }) => !/^(get|head)$/i.test(text));
        return [
          (args.has('Uri') ? args.get('Uri') : [{ text: ANY }]).map((uri) =>
            /^file:/i.test(uri.text) ? read(ANY) : hostClaim(uri, sends ? 'send' : 'read'),
          ),
          pathsIn(args.get('InFile'), call.context, 'read', (path) => read(path)),
          pathsIn(args.get('OutFile'), call.context, 'change', (path) => write(path)),
        ];
      },
    },
  ),
  cmdlet(
    'Test-NetConnection tnc Test-Connection Resolve-DnsName',
    '[ComputerName|TargetName|Name] Port= Count= Quiet Type= InformationLevel=',
    {
      effects: (args) => onOtherMachines(args.has('ComputerName') ? args.get('ComputerName') : [{ text: ANY }]),
    },
  ),
  cmdlet('Send-MailMessage Enter-PSSession New-PSSession Publish-Module', 'Attachments=', {
    isOpen: true,
    effects: (args) => [hostClaim(ANY, 'send'), args.get('Attachments').map((path) => read(path))],
  }),
  cmdlet('Clear-RecycleBin', '', { isOpen: true, effects: () => changeData('drop', 'the Recycle Bin') }),
  cmdlet('Invoke-Sqlcmd Update-Database Drop-Database', '', {
    isOpen: true,
    effects: (_, call) => changeData('change', call.program),
  }),
  cmdlet(
    'Invoke-Pester Invoke-ScriptAnalyzer',
    '[Path] Output= Tag|TagFilter= ExcludeTag= Severity= CI PassThru Recurse',
    {
      effects: each('read', (path, _, call) => runProject(call.program, path), HERE),
    },
  ),
  changing('format', 'Format-Volume Clear-Disk Initialize-Disk Remove-Partition New-Partition Resize-Partition'),
  changing('power', 'Stop-Computer Restart-Computer'),
  changing(
    'service',
    'Start-Service sasv Stop-Service spsv Restart-Service Suspend-Service Resume-Service Set-Service New-Service Remove-Service',
  ),
  changing(
    'schedule',
    'Register-ScheduledTask Unregister-ScheduledTask Set-ScheduledTask Start-ScheduledTask Register-ScheduledJob',
  ),
  changing(
    'accounts',
    'New-LocalUser Set-LocalUser Remove-LocalUser Add-LocalGroupMember Remove-LocalGroupMember New-LocalGroup',
  ),
  changing(
    'packages',
    'Install-Module Update-Module Uninstall-Module Install-Package Uninstall-Package Install-Script Install-PSResource Add-AppxPackage Remove-AppxPackage',
  ),
  changing(
    'settings',
    'Set-ExecutionPolicy Add-MpPreference New-NetFirewallRule New-SmbShare Import-Certificate Invoke-CimMethod Invoke-WmiMethod',
  ),
];
