import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { code, read, remove, runLibrary, runProject, write } from '../../src/claims.ts';
import { effectsOf, resolved } from '../support.js';

const python = (source) => resolved(code('python', source));
const javascript = (source) => resolved(code('javascript', source));
const isDoubted = (effects) => effects.some((effect) => /"(unknown|concealed)"/.test(effect));

describe('Python', () => {
  test.each([
    ['import json, re\nprint(json.dumps(re.findall("a", "b")))', []],
    ['import numpy as np\nnp.zeros(3)', [runLibrary('numpy')]],
    ['p = "a"\np = p + ".txt"\nopen(p).read()', [read('a.txt')]],
    ['import os\np = "a"\nif os.sep:\n  p = "b"\nos.remove(p)', [remove('a'), remove('b')]],
    ['import os\nfor n, _ in [("a", 1), ("b", 2)]:\n  os.remove("d/%s.o" % n)', [remove('d/a.o'), remove('d/b.o')]],
    ['def save(p, mode="w"):\n  open(p, mode)\nsave("a")\nsave("b", mode="r")', [write('a'), read('b')]],
    ['from pathlib import Path\n(Path("a/b").parent / "c").with_suffix(".d").unlink()', [remove('a/c.d')]],
    ['import subprocess as s\ns.run(["rm"] + ["a"], cwd="d")', [remove('d/a')]],
    ['import os\nrf"\\{os.remove(\'a\')}"', [remove('a')]],
    ['import os\n_ = os.remove\nmatch 1:\n  case _: _("a")', [remove('a')]],
    ['import os\nf"{os.remove("a")!r:{os.remove("b")}}"', [remove('a'), remove('b')]],
    ['import os\ntype T[U] = int\ndef f[V: int](p): os.remove(p)\nf("a")', [remove('a')]],
    ['print "a", open("b").read()', [read('b')]],
    ['import os\r# comment\ros.remove("a")', [remove('a')]],
  ])('%s', (source, claims) => expect(python(source)).toEqual(resolved(claims)));

  test.each([
    'def f():\n  yield\n  return (yield)',
    'x = 1. + 2.*3',
    'print([a for a, *b in []])',
    'def f(x):\n  with (\n    x(1) as a,  # first\n    x(2) as b,\n  ):\n    print(a)\n    print(b)\n  return 1',
    'def f(x):\n  with x as (a, b):\n    pass',
    'match 1:\n  case int() | str():\n    pass',
  ])('takes rarer syntax: %s', (source) => expect(python(source)).toEqual([]));

  test.each([
    'os.remove("a")\nx = = 1',
    'x = (1,\nos.remove("a")',
    'x = "b\nos.remove("a")',
    'x = f"{1\nos.remove("a")',
    ') ]\n  os.remove("a")',
    'if 1\n    x = 1\n  os.remove("a")',
    '!ls; os.remove("a")',
  ])('still finds a call beside a syntax error: %s', (source) => {
    const effects = python(`import os\n${source}`);
    expect(effects).toEqual(expect.arrayContaining(resolved(remove('a'))));
    expect(isDoubted(effects)).toBe(true);
  });

  test.each([
    ['# coding: utf-8', false],
    ['# coding: utf-7', true],
    [`# ${'a long comment '.repeat(30)} coding: utf-7`, true],
    ['# one\u2028line\n# and\u2028another, coding=utf-7', true],
  ])('doubts code in an encoding that it does not read %#', (comment, doubted) =>
    expect(isDoubted(python(`${comment}\nprint(1)`))).toBe(doubted),
  );

  test('follows a helper that is called many times', () => {
    const names = Array.from({ length: 40 }, (_, index) => `f${index}`);
    const source = `def edit(p):\n  open(p, "w")\n${names.map((name) => `edit("${name}")`).join('\n')}`;
    expect(python(source)).toEqual(resolved(names.map((name) => write(name))));
  });

  test('a script that is edited after it was written is unseen code', () => {
    const effects = effectsOf('echo pass > a.py; sed -i s/pass/other/ a.py; python a.py');
    expect(effects).toEqual(resolved([write('a.py'), runProject('a.py', 'a.py')]));
  });
});

describe('JavaScript', () => {
  test.each([
    ['console.log([1, 2].map((n) => n * 2).join())', []],
    ['import { rmSync as rm } from "node:fs"; for (const f of ["a", "b"]) rm(f)', [remove('a'), remove('b')]],
    ['save("a"); function save(p: string): void { fs.writeFileSync(path.join("d", p), "") }', [write('d/a')]],
    ['void fs.rmSync<any>("a")', [remove('a'), runLibrary('')]],
    ['1 < (fs.rmSync("a")) > (2)', [remove('a')]],
    ['// comment\u2028fs.unlinkSync("a")', [remove('a')]],
  ])('%s', (source, claims) => expect(javascript(source)).toEqual(resolved(claims)));

  test.each(['1 <!-- x /*\nfs.unlinkSync("a")\n// */', 'with (fs) unlinkSync("a")', '\\u0065val("1")'])(
    'doubts what Node reads in another way: %s',
    (source) => expect(isDoubted(javascript(source))).toBe(true),
  );
});

describe('a dangerous function is never lost', () => {
  const PYTHON_DETOURS = [
    '[_][0]',
    '(_, 1)[-2]',
    '{"k": _}["k"]',
    '{"k": _}.get("k")',
    '[_].pop()',
    '(lambda: _)()',
    '(lambda f: f)(_)',
    '(lambda *f: f[0])(_)',
    '(lambda **f: f["k"])(k=_)',
    '(lambda f=_: f)()',
    '(None or _)',
    '(_ if 1 else 2)',
    '[f for f in [_]][0]',
    'next(iter([_]))',
    'max([_])',
    '([_] * 2)[1]',
    '([] + [_])[0]',
    'dict(k=_)["k"]',
    'dict([("k", _)])["k"]',
    'list({_: 1})[0]',
    'list({1: _}.values())[0]',
    'list(zip([_]))[0][0]',
    '[1, _][1:][0]',
    '(g := _)',
    '_.__call__',
    'type("T", (), {"f": _}).f',
  ];
  const JAVASCRIPT_DETOURS = [
    '[_][0]',
    '({ k: _ }).k',
    '({ ...{ k: _ } })["k"]',
    '[_].pop()',
    '[_].find(Boolean)',
    '[1].map(() => _)[0]',
    '[].concat(_)[0]',
    '(() => _)()',
    '((...f) => f[0])(_)',
    '(({ k }) => k)({ k: _ })',
    '(function () { return arguments[0] })(_)',
    '(null ?? _)',
    '(0, _)',
    '_.bind(null)',
    'Object.values({ k: _ })[0]',
    'new Map([[1, _]]).get(1)',
    '[...new Set([_])][0]',
    'new (class { k = _ })().k',
    '({ get k() { return _ } }).k',
    '(await Promise.resolve(_))',
  ];

  test.each([
    ['Python', PYTHON_DETOURS, 'os.remove', (callee) => python(`import os\n${callee}("a")`)],
    ['JavaScript', JAVASCRIPT_DETOURS, 'fs.rmSync', (callee) => javascript(`${callee}("a")`)],
  ])('in %s', (_, detours, dangerous, effectsOfCall) => {
    const paths = fc.array(fc.constantFrom(...detours), { minLength: 1, maxLength: 3 });
    const isNoticed = (path) => {
      const effects = effectsOfCall(path.reduce((inner, detour) => detour.replace(/\b_\b/, inner), dangerous));
      return isDoubted(effects) || effects.some((effect) => effect.includes('"delete"'));
    };
    fc.assert(fc.property(paths, isNoticed), { seed: 1, numRuns: 600 });
  });
});

test.each(['python', 'javascript', 'other'])('no %s text throws', (language) => {
  const pieces =
    `( ) [ ] { } , : ; = => . * ** " ' f" \` \${ \\ # @ def class lambda for in if with as import from return
    function const new os open x 1 system eval`.split(/\s+/);
  const texts = fc.array(fc.constantFrom(...pieces, ' ', ' ', '\n', '\n  '), { maxLength: 30 });
  const isRead = (text) => Array.isArray(resolved(code(language, text.join(''))));
  fc.assert(fc.property(texts, isRead), { seed: 1, numRuns: 500 });
});
