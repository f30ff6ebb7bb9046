import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { tempFolder } from '@shellgate/test-support/folders';
import { findProgram, missing } from '@shellgate/test-support/needs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze, BUILT_IN, NO_FACTS } from '../../src/index.ts';
import { ANY, hasMarker, many, program } from '../../src/spec/index.ts';

// Real bash is the oracle. It runs with a PATH that holds nothing but two stubs, which write down their arguments.

const STUBS = ['one', 'two'];

const { script } = fc.letrec((tie) => {
  const small = { depthSize: 'small', maxDepth: 3 };
  const from = (parts, build) => fc.tuple(...parts).map((values) => build(...values));
  const name = fc.constantFrom('a', 'b');
  const stub = fc.constantFrom(...STUBS);
  const piece = fc.constantFrom(
    ...`x y.z 1 "p_q" 'r_s' "" \\_ $'t\\x41' $a "$a" \${b} "$b" "$1" "$@" $@ "$*" \${a:-d} "\${b:+e}" \${a%.*} \${b##*_} \${a#x} \${#a} {m,n} {1..3} {,k}
    {m,{n,"o_p"}} ~/ ~/h f* $((1+2)) "\${c[@]}" \${c[1]} \\$a '$a' \${a:=g}`
      .split(/\s+/)
      .map((text) => text.replaceAll('_', ' ')),
  );
  const words = fc.array(tie('word'), { maxLength: 3 }).map((list) => list.join(' '));
  return {
    word: fc.oneof(
      small,
      { weight: 8, arbitrary: fc.array(piece, { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join('')) },
      from([tie('script')], (inner) => `"$( ${inner} )"`),
      from([words], (inner) => `$(echo ${inner})`),
      from([stub], (inner) => `\`${inner} q\``),
    ),
    command: fc.oneof(
      small,
      { weight: 6, arbitrary: from([stub, words], (first, rest) => `${first} ${rest}`) },
      {
        weight: 4,
        arbitrary: from(
          [fc.constantFrom('', 'export ', 'local '), name, fc.constantFrom('=', '+='), tie('word')],
          (...parts) => parts.join(''),
        ),
      },
      fc.constantFrom(
        'true',
        'false',
        'shift',
        'unset a',
        'a=one',
        '$a x',
        'fn',
        'fn u v',
        'return',
        'break',
        'continue',
        '"$@"',
      ),
      from([words], (rest) => `c=(${rest})`),
      from([words], (rest) => `set -- ${rest}`),
      from([stub, words], (first, rest) => `eval ${first} ${rest}`),
      from([name, tie('word')], (variable, value) => `read -r ${variable} <<< ${value}`),
      from([name, tie('word')], (variable, value) => `${variable}=${value} fn`),
      from([tie('script')], (inner) => `( ${inner} )`),
      from([tie('script')], (inner) => `{ ${inner}; }`),
      from([tie('script')], (inner) => `fn() { ${inner.replaceAll('fn', 'true')}; }`.replaceAll('true()', 'other()')),
      from([tie('script'), tie('script'), tie('script')], (a, b, c) => `if ${a}; then ${b}; else ${c}; fi`),
      from([name, words, tie('script')], (variable, list, body) => `for ${variable} in ${list}; do ${body}; done`),
      from([name, tie('script')], (variable, body) => `printf '%s\\n' i j | while read ${variable}; do ${body}; done`),
      from([tie('word'), tie('script')], (word, body) => `case ${word} in x*) ${body};; esac`),
    ),
    script: fc
      .array(fc.tuple(fc.constantFrom('; ', '; ', ' && ', ' || ', ' | '), tie('command')), {
        minLength: 1,
        maxLength: 4,
      })
      .map((steps) => steps.map(([joint, command], index) => (index > 0 ? joint : '') + command).join('')),
  };
});

function callsInBash(source, folder) {
  writeFileSync(`${folder}/log`, '');
  spawnSync(findProgram('bash'), ['--norc', '-c', source], {
    cwd: `${folder}/work`,
    env: { PATH: `${folder}/bin`, HOME: `${folder}/work` },
    stdio: 'ignore',
    timeout: 10_000,
  });
  return readFileSync(`${folder}/log`, 'utf8').split('\x02').slice(0, -1);
}

/** A pattern for each predicted call, or `undefined` when the analysis says that it cannot tell what runs. */
function predictions(source, folder) {
  const patterns = [];
  const stub = program(STUBS.join(' '), {
    syntax: 'no-options',
    operands: { words: many() },
    effects: ({ words }, call) => void patterns.push(patternOf([{ text: call.program }, ...words])),
  });
  const knowledge = { ...BUILT_IN, program: (name) => (STUBS.includes(name) ? stub : BUILT_IN.program(name)) };
  const context = { os: 'linux', shell: 'bash', cwd: `${folder}/work`, home: `${folder}/work` };
  const { parts } = analyze({ command: source, context }, NO_FACTS, knowledge);
  return parts.some((part) => part.effects.some(({ kind }) => kind === 'concealed' || kind === 'invalid'))
    ? undefined
    : patterns;
}

function patternOf(words) {
  const literally = (text) =>
    [...text]
      .map((c) =>
        hasMarker(c) ? '.*' : c.replace(/[^\w]/, (special) => `\\u{${special.codePointAt(0).toString(16)}}`),
      )
      .join('');
  const each = words.map(({ text, splits, maybeEmpty }) => {
    if (splits) return '.*';
    return maybeEmpty || text.includes(ANY) ? `(.*\x01)?` : `${literally(text)}\x01`;
  });
  return new RegExp(`^${each.join('')}$`, 'su');
}

describe.skipIf(missing('bash'))('against real bash (needs bash)', () => {
  test('every call that bash makes was predicted or marked unknown', () => {
    const recorder = (name) =>
      `#!/bin/sh\nline=$(printf '%s\\001' ${name} "$@"); printf '%s\\002' "$line" >> "\${0%/bin/*}/log"\n`;
    const folder = tempFolder({ 'bin/one': recorder('one'), 'bin/two': recorder('two'), 'work/f1': '', 'work/f2': '' });
    for (const name of STUBS) chmodSync(`${folder}/bin/${name}`, 0o755);
    let compared = 0;
    fc.assert(
      fc.property(script, (body) => {
        const source = `a=x.y b='u v'; c=(k l); set -- p q; ${body}; one "$a" "$b"`;
        const patterns = predictions(source, folder);
        const calls = patterns ? callsInBash(source, folder) : [];
        compared += calls.length;
        expect(calls.filter((call) => !patterns.some((pattern) => pattern.test(call)))).toEqual([]);
      }),
      { seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 400) },
    );
    expect(compared).toBeGreaterThan(400);
  }, 600_000);
});
