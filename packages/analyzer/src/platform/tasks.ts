export type ShellFamily = 'posix' | 'cmd' | 'powershell';

/** How each shell does one thing. `{1}` is the first operand, `{2}` the second, `{*}` all and `{+}` all but the first. */
const TASKS = {
  list: ['ls {*}', 'dir {*}', 'Get-ChildItem {*}'],
  listAll: ['ls -la {*}', 'dir /a {*}', 'Get-ChildItem -Force {*}'],
  listTree: ['ls -R {*}', 'dir /s {*}', 'Get-ChildItem -Recurse {*}'],
  findFiles: ['find {2=.} -name {1}', 'dir /s /b {2=.}\\{1}', 'Get-ChildItem {2} -Recurse -Filter {1}'],
  copy: ['cp {*}', 'copy {1} {2}', 'Copy-Item {1} {2}'],
  copyTree: ['cp -R {1} {2}', 'xcopy {1} {2} /e /i', 'Copy-Item -Recurse {1} {2}'],
  move: ['mv {*}', 'move {1} {2}', 'Move-Item {1} {2}'],
  delete: ['rm {*}', 'del {*}', 'Remove-Item {*}'],
  deleteTree: ['rm -r {*}', 'rd /s /q {*}', 'Remove-Item -Recurse -Force {*}'],
  deleteMatches: [
    'find . -type f -name {1} -delete',
    'del /s {1}',
    'Get-ChildItem -Recurse -File -Filter {1} | Remove-Item',
  ],
  makeFolder: ['mkdir -p {*}', 'mkdir {*}', 'New-Item -ItemType Directory -Force {*}'],
  touch: ['touch {*}', 'type nul >> {1}', 'New-Item -ItemType File {*}'],
  link: ['ln -s {1} {2}', 'mklink {2} {1}', 'New-Item -ItemType SymbolicLink -Path {2} -Target {1}'],
  print: ['cat {*}', 'type {*}', 'Get-Content {*}'],
  head: ['head -n {1} {2}', 'powershell -Command "Get-Content {2} -TotalCount {1}"', 'Get-Content {2} -TotalCount {1}'],
  tail: ['tail -n {1} {2}', 'powershell -Command "Get-Content {2} -Tail {1}"', 'Get-Content {2} -Tail {1}'],
  firstLines: ['head -n {1}', 'powershell -Command "$input | Select-Object -First {1}"', 'Select-Object -First {1}'],
  lastLines: ['tail -n {1}', 'powershell -Command "$input | Select-Object -Last {1}"', 'Select-Object -Last {1}'],
  countLines: ['wc -l {*}', 'find /c /v "" {*}', '(Get-Content {1=FILE}).Count'],
  countInput: ['wc -l', 'find /c /v ""', 'Measure-Object -Line'],
  search: ['grep {1} {+}', 'findstr /c:{1} {+}', 'Select-String {1} {+}'],
  searchTree: [
    'grep -r {1} .',
    'findstr /s /n /c:{1} {2=.}\\*',
    'Get-ChildItem {2} -Recurse -File | Select-String {1}',
  ],
  which: ['command -v {1}', 'where {1}', 'Get-Command {1}'],
  where: ['pwd', 'cd', 'Get-Location'],
  enter: ['cd {1}', 'cd /d {1}', 'Set-Location {1}'],
  say: ['echo {*}', 'echo {*}', 'Write-Output {*}'],
  clear: ['clear', 'cls', 'Clear-Host'],
  processes: ['ps aux', 'tasklist', 'Get-Process'],
  kill: ['kill {1}', 'taskkill /pid {1}', 'Stop-Process -Id {1}'],
  killByName: ['pkill {1}', 'taskkill /im {1}.exe', 'Stop-Process -Name {1}'],
  addresses: ['ifconfig', 'ipconfig', 'ipconfig'],
  diskSpace: ['df -h', 'fsutil volume diskfree C:', 'Get-PSDrive -PSProvider FileSystem'],
  system: ['uname -a', 'ver', '$PSVersionTable'],
  fetch: ['curl -L {1}', 'curl -L {1}', 'curl.exe -L {1}'],
  exists: ['test -e {1}', 'if exist {1} echo yes', 'Test-Path {1}'],
} as const satisfies Record<string, readonly [posix: string, cmd: string, powershell: string]>;

export type PlatformTask = readonly [name: keyof typeof TASKS, operands: readonly string[]];

const DIALECTS: readonly ShellFamily[] = ['posix', 'cmd', 'powershell'];
const TEXT_FIRST = /^(search|say|fetch)/;

export function spell([name, given]: PlatformTask, dialect: ShellFamily): string {
  const operands = given.map((text, index) =>
    quoted(
      index === 0 && TEXT_FIRST.test(name) ? text : withSeparators(text, dialect),
      dialect,
      name === 'findFiles' || name === 'deleteMatches',
    ),
  );
  const separator = dialect === 'powershell' && name !== 'say' ? ', ' : ' ';
  return (TASKS[name][DIALECTS.indexOf(dialect)] ?? '').replace(
    / ?\{([12*+])(?:=([^}]+))?\}/g,
    (whole, slot: string, fallback = '') => {
      const text =
        slot === '*' || slot === '+'
          ? operands.slice(slot === '*' ? 0 : 1).join(separator)
          : (operands[Number(slot) - 1] ?? fallback);
      return text && whole.startsWith(' ') ? ` ${text}` : text;
    },
  );
}

export function withSeparators(path: string, dialect: ShellFamily): string {
  if (dialect === 'cmd') return path.replace(/^~(?=\/|$)/, '%USERPROFILE%').replaceAll('/', '\\');
  return dialect === 'posix' ? path.replaceAll('\\', '/') : path;
}

export function quoted(text: string, dialect: ShellFamily, isPattern = false): string {
  if (
    /^[\w./:~=@%+*?\\-]+$/.test(text) &&
    !(dialect === 'posix' && (text.includes('\\') || (isPattern && /[*?]/.test(text))))
  )
    return text;
  if (dialect === 'cmd') return `"${text.replaceAll('"', '')}"`;
  return `'${text.replaceAll("'", dialect === 'posix' ? "'\\''" : "''")}'`;
}
