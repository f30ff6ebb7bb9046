import { expect, test } from 'vitest';
import { absolute, canonical, normalize } from '../../src/paths/path.ts';
import { showMarkers } from '../../src/words/word.ts';

test.each([
  ['src\\a.txt', 'D:/app/src/a.txt'],
  ['c:\\Users/dev\\', 'C:/Users/dev'],
  ['\\Windows', 'D:/Windows'],
  ['d:src', 'D:/app/src'],
  ['e:src', 'E:/…/src'],
  ['\\\\?\\C:\\a', 'C:/a'],
  ['\\\\?\\UNC\\server\\share\\a', '\\\\server/share/a'],
  ['\\\\server\\share\\a', '\\\\server/share/a'],
  ['\\\\localhost\\c$\\a', 'C:/a'],
  ['\\\\.\\PhysicalDrive0', '/dev/disk/PhysicalDrive0'],
  ['/c/a', 'C:/a'],
  ['/mnt/c/a', 'C:/a'],
  ['/cygdrive/c/a', 'C:/a'],
  ['.git. \\hooks..', 'D:/app/.git/hooks'],
  ['.env::$DATA', 'D:/app/.env'],
  ['C:\\PROGRA~2\\a', 'C:/Program Files (x86)/a'],
  ['C:\\Users\\RUNNER~1\\AWS~1\\CREDEN~1', 'C:/Users/RUNNER~1/.aws/CREDEN*'],
  ['NUL', '/dev/null'],
])('on Windows %s is %s', (written, path) => {
  const located = normalize(absolute(written, 'D:/app', { os: 'win32', home: 'C:/Users/dev' }));
  expect(showMarkers(located)).toBe(path);
  expect(canonical(located, 'win32')).toBe(located);
});

test.each([
  ['/private/etc/hosts', '/etc/hosts'],
  ['/Private/tmp', '/tmp'],
  ['/private/other', '/private/other'],
  ['/System/Volumes/Data/private/var', '/var'],
  ['/Volumes/Macintosh HD', '/'],
])('on macOS %s is %s', (written, path) => expect(canonical(written, 'darwin')).toBe(path));
