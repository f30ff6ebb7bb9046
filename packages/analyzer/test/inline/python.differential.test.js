import { execFileSync } from 'node:child_process';
import { missing } from '@shellgate/test-support/needs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePython } from '../../src/inline/python/parse.ts';

// The texts go in as JSON on stdin and reach only the parser. None of them is run.
const LIST_CALLS = `
import ast, json, sys
def describe(call):
    name = getattr(call.func, 'id', None) or getattr(call.func, 'attr', '')
    return f'{name}/{len(call.args) + len(call.keywords)}'
def calls(text):
    try:
        return [describe(node) for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    except (SyntaxError, ValueError):
        return None
print(json.dumps([calls(text) for text in json.load(sys.stdin)]))`;

const READ_LIBRARY = `
import importlib.util, json
names = 'argparse ast asyncio.tasks dataclasses enum http.client shutil subprocess tokenize traceback typing zipfile'
print(json.dumps([open(importlib.util.find_spec(name).origin, encoding='utf8').read() for name in names.split()]))`;

/** Each has a place, §, for an expression. */
const EXPRESSIONS =
  String.raw`(§)¦[§, 1]¦(*§,)¦{§}¦{1: §}¦{(§): 1}¦{**(§)}¦g(§)¦g(a=§)¦g(*(§), **b)¦(§).a¦a[§]¦a[1:(§), ::2]¦-(§)
  ¦(not §)¦(1if §else 2)¦(0x1for §)¦(1.e1 ** §)¦(a not in (§))¦(a is not (§))¦(a := §)¦(lambda a, /, *, b=§: 1)¦(lambda: §)¦(yield §)
  ¦[§ for a in b]¦[a for a, *b in (§)]¦{a: b async for a in b if (§)}¦g(a for a in b for c in (§))¦(await (§))¦f'{(§)}'¦f"{(§)!r:>{a}}"
  ¦f'''{a:{(§)}}'''¦f"""{{{(§)=}}}"""¦rf'\{(§)}'¦rf'\N{(§)}'¦f'\N{EM DASH}\\N{(§)}'¦('\'', §)¦(r'\\', §)¦('''a'b''' "#", §)¦(b"" , §)
  ¦('no()', §)¦(f'{{no()}}', §)¦(ｇ(§))`.split(/\s*¦/);
const STATEMENTS = [
  ...`§¦a = b = §¦a, *b = §¦a: (§) = 1¦a[§] //= 1¦del a[§].b¦assert 1, §¦raise a from §¦return §¦pass; §;¦import a.b as c; §¦match(§)
  ¦from .. import (a as b, c,); §¦if §: pass¦while §: break¦for a.b in §: continue¦with § as (a, b), c: pass¦with (a as b, §): pass
  ¦def f(a: §, *b, c=1, **d) -> 1: pass¦async def f(): §¦class A(b, c=§): pass¦match[§]: int = 1¦print(§)¦type(§)¦global a; §`.split(
    /\s*¦/,
  ),
  'if a:\n\tpass\nelif §:\n  pass\nelse:\n  a = 1',
  'try:\n  pass\nexcept (§) as a:\n  pass\nelse: pass\nfinally:\n  last()',
  'def f():\n  # a "\n\n  if a:\n    pass\n# b\n  §\nlast()',
  '@§\nclass A:\n  def f(self): ...',
  'match a, b:\n  case {"a": [b, *_]} | C(d=-1) as e if §:\n    last()\n  case _: pass',
  'a = \\\n  §',
  'a = [ # ]\n§\n]',
  "a = '\\\n'; §",
  '# a \\\n§',
  '\f§\r\nlast()',
];
const PIECES = [...' \t\n\r\f;:,.()[]{}\'"#\\=!*@0fré', "'''", '"""', '\\\n', '\n  ', ' if ', ' for ', 'lambda', 'g()'];

const nested = fc
  .tuple(fc.array(fc.constantFrom(...EXPRESSIONS), { maxLength: 3 }), fc.constantFrom(...STATEMENTS))
  .map(([frames, statement]) =>
    [...frames, statement].reduce((inner, frame) => frame.replace('§', () => inner), 'run()'),
  );
const damaged = fc
  .tuple(nested, fc.array(fc.tuple(fc.nat(), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 2 }))
  .map(([whole, edits]) =>
    edits.reduce((text, [at, piece]) => text.slice(0, at % text.length) + piece + text.slice(at % text.length), whole),
  );

const python = (code, input) =>
  JSON.parse(execFileSync('python3', ['-I', '-W', 'ignore', '-X', 'utf8', '-c', code], { input, maxBuffer: 1 << 28 }));

/** A default value stands in the tree twice, so nodes are told apart by identity. */
function callsIn(node, found = new Set()) {
  if (node?.kind === 'call') found.add(node);
  if (typeof node === 'object') for (const key in node) if (key !== 'scope') callsIn(node[key], found);
  return found;
}

/** For each text that Python accepts: `found` its calls, `marked` it as not understood, or the calls that differ. */
function compareWithPython(texts) {
  return python(LIST_CALLS, JSON.stringify(texts)).flatMap((expected, index) => {
    if (!expected) return [];
    const text = texts[index];
    const { body, problem } = parsePython(text);
    if (problem !== undefined) return { text, result: 'marked' };
    const own = [...callsIn(body)].map(({ callee, items }) => {
      const name = callee.kind === 'member' && !callee.isIndex ? callee.key.text : (callee.name ?? '');
      return `${name}/${items.length}`;
    });
    const missed = expected.filter((call) => !own.includes(call) || !own.splice(own.indexOf(call), 1));
    // Decorating and deleting an entry are calls in the tree.
    const invented = /@|\bdel\b/.test(text) ? [] : own;
    return { text, result: missed.length + invented.length === 0 ? 'found' : { missed, invented } };
  });
}

describe.skipIf(missing('python3'))("against Python's own parser (needs python3)", { timeout: 60_000 }, () => {
  const otherThan = (results, ...wanted) => results.filter(({ result }) => !wanted.includes(result));

  test('every call is found in valid code', () => {
    const results = compareWithPython([...python(READ_LIBRARY), ...fc.sample(nested, { seed: 1, numRuns: 3000 })]);

    expect(otherThan(results, 'found')).toEqual([]);
    expect(results.length).toBeGreaterThan(2000);
  });

  test('in damaged code that is still valid, every call is found or the code is marked as not understood', () => {
    const results = compareWithPython(fc.sample(damaged, { seed: 1, numRuns: 10_000 }));

    expect(otherThan(results, 'found', 'marked')).toEqual([]);
    expect(otherThan(results, 'marked').length).toBeGreaterThan(1000);
  });
});
