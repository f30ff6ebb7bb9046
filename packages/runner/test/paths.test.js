import { expect, test } from 'vitest';
import { foldersBetween, isWithin, outermost, reaches, rootOf } from '../src/paths.ts';

test.each([
  ['/a/b', '/a', true],
  ['/a', '/a', true],
  ['/ab', '/a', false],
  ['/a', '/', true],
])('isWithin(%s, %s) is %s', (path, folder, expected) => expect(isWithin(path, folder)).toBe(expected));

test.each([
  ['/w/.env*', false, '/w/.env.local', true],
  ['/w/.env*', false, '/w/app/.env', false],
  ['/w/**/.env', false, '/w/.env', true],
  ['/w/**/.env', false, '/w/a/b/.env', true],
  ['/w/?pp', false, '/w/app/.env', false],
  ['/w/?pp', true, '/w/app/.env', true],
  [`/w/${'*a'.repeat(40)}b`, false, `/w/${'a'.repeat(200)}`, false],
])('the glob %s (recursive: %s) reaches %s: %s', (pattern, recursive, path, expected) => {
  expect(reaches({ path: pattern, match: 'glob', recursive }, path)).toBe(expected);
});

test('the root of a target stops before its first wildcard', () => {
  expect(rootOf({ path: '/w/src/a*/b.ts', match: 'glob' })).toBe('/w/src');
  expect(rootOf({ path: '/w/a*b', match: 'exact' })).toBe('/w/a*b');
});

test('folders between and outermost paths', () => {
  expect(foldersBetween('/a', '/a/b/c/d')).toEqual(['/a/b', '/a/b/c']);
  expect(foldersBetween('/a', '/x/y/z')).toEqual([]);
  expect(outermost(['/a/b', '/a', '/ab', '/a'])).toEqual(['/a', '/ab']);
});
