import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { startServer } from '@shellgate/test-support/server';
import { execaNode } from 'execa';
import { describe, expect, test } from 'vitest';
import { loadSettings } from '../../dist/index.js';

const ROOT = new URL('../..', import.meta.url).pathname;
const pages = [...readdirSync(ROOT), ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(join(ROOT, name), 'utf8') }));

const blocks = (language) =>
  pages.flatMap(({ name, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, body]) => ({ name, body })),
  );

/** Each `$ PROGRAM 'command'` in a console block, with the output below it. */
const shown = (program) =>
  blocks('console').flatMap(({ body }) =>
    [...`${body}\n`.matchAll(new RegExp(`^\\$ ${program} '(.*)'\n((?:.+\n)+)`, 'gm'))].map(([, command, output]) => [
      command,
      output.trimEnd(),
    ]),
  );

const shellgate = (words) =>
  execaNode(join(ROOT, 'dist/shellgate.js'), words, {
    cwd: tempFolder(),
    reject: false,
    env: { SHELLGATE_HOME: tempFolder() },
  });

/** With that of its first subcommand, which is the default one. */
async function helpFor(words) {
  const { stdout } = await shellgate([...words, '--help']);
  const first = /^Commands:\n +(\w+)/m.exec(stdout)?.[1];
  return first ? stdout + (await helpFor([...words, first])) : stdout;
}

describe('the manual', { timeout: 120_000 }, () => {
  test.skipIf(missing('git'))("the API's first example gets the answers that it shows (needs git)", async () => {
    const server = await startServer({ workspace: null, home: join(tempFolder(), 'state'), flags: ['--playground'] });
    try {
      expect(shown('run')).toHaveLength(3);
      for (const [command, output] of shown('run')) {
        expect((await server.request('POST', '/execute', { body: { command } })).body).toMatchObject(
          JSON.parse(output),
        );
      }
    } finally {
      await server.stop();
    }
  });

  test.each(shown('shellgate check'))('check %s prints what is shown', async (command, output) => {
    expect((await shellgate(['check', command])).stdout).toBe(output);
  });

  test('every subcommand and flag that is shown exists', async () => {
    const lines = blocks('sh').flatMap(({ body }) => body.match(/^shellgate [a-z][^#\n|]*/gm) ?? []);
    const helpTexts = new Map();
    expect(lines.length).toBeGreaterThan(10);
    for (const line of lines) {
      const words = line
        .replace(/'[^']*'|"[^"]*"/g, '')
        .split(/\s+/)
        .slice(1);
      const path = words.slice(0, /^[a-z]+$/.test(words[1] ?? '') ? 2 : 1).join(' ');
      if (!helpTexts.has(path)) helpTexts.set(path, await helpFor(path.split(' ')));
      const flags = words.filter((word) => word.startsWith('--'));
      for (const expected of [`Usage: shellgate ${words[0]}`, ...flags])
        expect(helpTexts.get(path), line).toContain(expected);
    }
  });

  test.each(blocks('yaml'))('the policy in $name loads', ({ body }) => {
    const policyFile = join(tempFolder({ 'policy.yaml': body }), 'policy.yaml');
    expect(loadSettings({ policyFile, workspaces: [], environment: {} }).warnings).toEqual([]);
  });

  test('every link leads somewhere', () => {
    const anchorsOf = (path) =>
      readFileSync(path, 'utf8')
        .match(/^#+ .*/gm)
        .map((heading) =>
          heading
            .replace(/^#+ |[^\w -]/g, '')
            .replaceAll(' ', '-')
            .toLowerCase(),
        );
    const broken = pages.flatMap(({ name, text }) =>
      [...text.matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)]
        .filter(([, file, anchor]) => {
          const path = file ? join(ROOT, dirname(name), file) : join(ROOT, name);
          return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
        })
        .map(([link]) => `${name} ${link}`),
    );
    expect(broken).toEqual([]);
  });
});
