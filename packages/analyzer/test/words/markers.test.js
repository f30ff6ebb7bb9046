import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { analyze, NO_FACTS } from '../../src/index.ts';
import { CONTEXT, factsOf } from '../support.js';

const WINDOWS = { os: 'win32', shell: 'powershell', cwd: 'C:/app', workspace: 'C:/app', home: 'C:/Users/dev' };

describe.each(['FDD1', 'FDD2', 'FDD3', 'FDD4', 'FDD5'])('U+%s', (hex) => {
  const name = `a${String.fromCharCode(Number.parseInt(hex, 16))}`;
  const escaped = `a\\u${hex}`;
  const encoded = Buffer.from(`Remove-Item ${name}`, 'utf16le').toString('base64');
  const linkedTo = (path) => (path === '/work/app/link' ? `/work/app/${name}` : path);

  test.each([
    ['the command', { command: `rm ${name}` }],
    ['an argument list', { command: ['rm', name] }],
    ["$'…'", { command: `rm $'${escaped}'` }],
    ["$'…' in an inner shell", { command: `bash -c "rm \\$'${escaped}'"` }],
    ['printf', { command: `rm "$(printf '${escaped}')"` }],
    ['echo -e', { command: `rm "$(echo -e '${escaped}')"` }],
    ['the environment', { command: 'rm "$F"', env: { F: name } }],
    ['standard input', { command: 'bash', stdin: `rm ${name}` }],
    ['the working folder', { command: 'rm x', context: { ...CONTEXT, cwd: `/work/app/${name}` } }],
    ['the home folder', { command: 'rm ~/x', context: { ...CONTEXT, home: `/home/${name}` } }],
    ['needs', { command: 'true', needs: { write: [name] } }],
    ['a script', { command: 'bash x.sh' }, factsOf({ 'x.sh': `rm ${name}` })],
    ['a manifest', { command: 'npm run x' }, factsOf({ 'package.json': `{"scripts":{"x":"rm ${escaped}"}}` })],
    ["a link's target", { command: 'rm link/x' }, { ...NO_FACTS, realPath: linkedTo }],
    ['a URL', { command: `curl -T x file:///work/app/${encodeURIComponent(name)}` }],
    ['Python', { command: `python3 -c 'import os; os.remove("${escaped}")'` }],
    ['JavaScript', { command: `node -e 'fs.rmSync("${escaped}")'` }],
    ['PowerShell', { command: `Remove-Item "a\`u{${hex}}"`, context: WINDOWS }],
    ['an encoded command', { command: `pwsh -EncodedCommand ${encoded}`, context: WINDOWS }],
  ])('in %s passes for no marker', (_, subject, facts) => {
    const effects = analyze({ context: CONTEXT, ...subject }, facts).parts.flatMap((part) => part.effects);
    const changes = effects.filter(({ kind }) => kind === 'delete' || kind === 'write');
    expect(new Set(changes.map(({ match }) => match))).toEqual(new Set(['unknown']));
  });
});

test('nothing outside words/ spells a marker or searches for one', () => {
  const source = new URL('../../src/', import.meta.url);
  const spells = /(\\u\{?|0x)fd[de][\da-f]|[\uFDD0-\uFDEF]|words\/markers\.ts/i;
  const searches =
    /\.(includes|startsWith|endsWith|(lastI|i)ndexOf|replace(All)?|split)\((`[^`]*\{)?(ANY|STAR|ONE|DEEP|TOKEN|TRACKED)\b/;
  const offenders = readdirSync(source, { recursive: true })
    .filter((file) => file.endsWith('.ts') && !file.startsWith('words'))
    .filter((file) => [spells, searches].some((pattern) => pattern.test(readFileSync(new URL(file, source), 'utf8'))));
  expect(offenders).toEqual([]);
});
