import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = new URL('../..', import.meta.url).pathname;

/** A package may import only from the rows below its own. */
const LAYERS = [
  ['cli'],
  ['server'],
  ['hooks', 'mcp'],
  ['gate', 'replay', 'client'],
  ['judge', 'runner', 'store', 'policy'],
  ['analyzer'],
  ['text', 'protocol'],
];
const layerOf = (name) => LAYERS.findIndex((row) => row.includes(name));

const imports = ['apps', 'packages']
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => ({ name, source: join(ROOT, group, name, 'src') })))
  .filter(({ name }) => name !== 'client-python')
  .flatMap(({ name, source }) =>
    readdirSync(source, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) => {
        const found = readFileSync(join(source, file), 'utf8').matchAll(
          /(?:^(?:import|export|\}) [^;'`]*?from |\bimport\()'([^']+)'/gm,
        );
        return [...found].map(([statement, target]) => ({
          isLazy: statement.startsWith('import('),
          name,
          file,
          target,
          local: relative(source, join(source, dirname(file), target)),
        }));
      }),
  );

const offenders = (isWrong) => imports.filter(isWrong).map(({ name, file, target }) => `${name}/${file} -> ${target}`);

test('imports between packages point one way', () => {
  expect(imports.length).toBeGreaterThan(1000);
  expect(offenders(({ name }) => layerOf(name) < 0)).toEqual([]);
  expect(
    offenders(({ name, target }) => target.startsWith('@shellgate/') && layerOf(target.split('/')[1]) <= layerOf(name)),
  ).toEqual([]);
  expect(
    offenders(
      ({ target, local }) => target.startsWith('.') && local.startsWith('..') && !target.endsWith('/package.json'),
    ),
  ).toEqual([]);
});

test('the analyzer and the policy do no I/O', () => {
  const doesIo = /^node:(fs|child_process|net|http|os)/;
  expect(offenders(({ name, target }) => (name === 'analyzer' || name === 'policy') && doesIo.test(target))).toEqual(
    [],
  );
});

test('one adapter imports the bash parser', () => {
  expect([...new Set(offenders(({ target }) => target === 'unbash'))]).toEqual([
    'analyzer/syntax/bash/parse.ts -> unbash',
  ]);
});

test("the analyzer's machine knows no program and no shell", () => {
  const isCore = ({ name, file }) => name === 'analyzer' && /^(words|paths|spec|machine)\//.test(file);
  expect(offenders((each) => isCore(each) && /^(programs|syntax|inline)\//.test(each.local))).toEqual([]);
});

test('inline code and specs share only what lies below both', () => {
  const crosses = (from, to) => (each) => each.name === 'analyzer' && from.test(each.file) && to.test(each.local);
  expect(offenders(crosses(/^(inline|languages)\//, /^programs\//))).toEqual([]);
  expect(offenders(crosses(/^(programs|languages)\//, /^inline\//))).toEqual([]);
});

test('a package is imported only through its entry points', () => {
  const entries = ['apps', 'packages']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name, 'package.json')))
    .filter((file) => existsSync(file))
    .map((file) => JSON.parse(readFileSync(file, 'utf8')))
    .flatMap(({ name, exports = {} }) => Object.keys(exports).map((path) => name + path.slice(1)));
  expect(entries.filter((entry) => entry.includes('*'))).toEqual([]);
  expect(offenders(({ target }) => target.startsWith('@shellgate/') && !entries.includes(target))).toEqual([]);

  // Beside its index and these, a package offers only what is loaded on demand.
  const explained = /^@shellgate\/(\w+|(gate|client)\/internal|protocol\/plain|analyzer\/spec)$/;
  const onDemand = imports.filter(({ isLazy }) => isLazy).map(({ target }) => target);
  expect(entries.filter((entry) => !explained.test(entry) && !onDemand.includes(entry))).toEqual([]);
});
