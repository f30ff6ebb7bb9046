const IN_HOME: Readonly<Record<string, string>> = {
  USERPROFILE: '',
  APPDATA: '/AppData/Roaming',
  LOCALAPPDATA: '/AppData/Local',
  TEMP: '/AppData/Local/Temp',
  TMP: '/AppData/Local/Temp',
};
const FIXED: Readonly<Record<string, string>> = {
  SYSTEMDRIVE: 'C:',
  HOMEDRIVE: 'C:',
  SYSTEMROOT: 'C:/Windows',
  WINDIR: 'C:/Windows',
  COMSPEC: 'C:/Windows/System32/cmd.exe',
  PROGRAMFILES: 'C:/Program Files',
  PROGRAMW6432: 'C:/Program Files',
  'PROGRAMFILES(X86)': 'C:/Program Files (x86)',
  PROGRAMDATA: 'C:/ProgramData',
  ALLUSERSPROFILE: 'C:/ProgramData',
  PUBLIC: 'C:/Users/Public',
};

/** The folder that Windows keeps in a variable of this name. */
export function windowsFolder(name: string, home: string): string | undefined {
  if (name === 'HOMEPATH') return home === '~' ? '\\Users\\user' : home.slice(2).replaceAll('/', '\\');
  if (Object.hasOwn(IN_HOME, name)) return home + IN_HOME[name];
  return Object.hasOwn(FIXED, name) ? FIXED[name] : undefined;
}
