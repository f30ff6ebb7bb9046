import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rule } from './support.js';

const SEEDED = { seed: 20270102, numRuns: 400 };
const ORDER = ['allow', 'escalate', 'ask', 'deny'];
const strictness = (command) => ORDER.indexOf(rule(command).outcome);
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const argv = fc.constantFrom(
  ...[
    'ls -la',
    'rm -r -f /',
    'rm -r -f src',
    'rm -f /etc/motd',
    'cat .env',
    'cat /home/dev/.ssh/id_rsa',
    'git push --force origin main',
    'git reset --hard',
    'git clean -f -d',
    'dd if=/dev/zero of=/dev/sda',
    'curl -s https://example.com',
    'chmod -R 777 /usr',
    'frobnicate x',
    'sort -r -o /etc/hosts a',
    'reboot',
    'npm publish',
  ].map((line) => line.split(' ')),
);
const command = argv.map((words) => words.join(' '));

const wrapper = fc.constantFrom(
  (c) => `(${c})`,
  (c) => `{ ${c}; }`,
  (c) => `echo "$(${c} )"`,
  (c) => `cat <(${c})`,
  (c) => `bash -c ${quoted(c)}`,
  (c) => `eval ${quoted(c)}`,
  (c) => `sudo sh -c ${quoted(c)}`,
  (c) => `env A=1 timeout 5 nohup sh -c ${quoted(c)}`,
  (c) => `echo ${quoted(c)} | sh`,
  (c) => `if true; then ${c}; fi`,
  (c) => `for i in 1; do ${c}; done`,
  (c) => `while false; do ${c}; done`,
  (c) => `case a in a) ${c};; esac`,
  (c) => `f${c.length}() { ${c}; }; f${c.length}`,
  (c) => `trap ${quoted(c)} EXIT`,
  (c) => `watch ${quoted(c)}`,
  (c) => `x=${quoted(c)}; eval "$x"`,
  (c) => `find . -name a -exec sh -c ${quoted(c)} \\;`,
  (c) => `echo a | xargs sh -c ${quoted(c)}`,
  (c) => `echo ${quoted(c)} > s${c.length}; sh s${c.length}`,
);

test('wrapping never makes a verdict milder', () => {
  fc.assert(
    fc.property(command, fc.array(wrapper, { minLength: 1, maxLength: 3 }), (inner, wrappers) => {
      expect(strictness(wrappers.reduce((text, wrap) => wrap(text), inner))).toBeGreaterThanOrEqual(strictness(inner));
    }),
    SEEDED,
  );
});

test('quoting never changes a verdict', () => {
  const spellings = [
    (w) => w,
    quoted,
    (w) => `"${w}"`,
    (w) => `\\${w}`,
    (w) => `${w[0]}''${w.slice(1)}`,
    (w) => `$'\\x${w.charCodeAt(0).toString(16)}'${w.slice(1)}`,
  ];
  fc.assert(
    fc.property(argv, fc.infiniteStream(fc.constantFrom(...spellings)), (words, spell) => {
      expect(strictness(words.map((word) => spell.next().value(word)).join(' '))).toBe(strictness(words.join(' ')));
    }),
    SEEDED,
  );
});

test('reordering options never changes a verdict', () => {
  const reordered = fc
    .constantFrom(
      ['rm', '-r', '-f', '/'],
      ['rm', '-r', '-v', 'src'],
      ['git push', '-f', '-q', 'origin main'],
      ['sort', '-r', '-o /etc/hosts', 'a'],
    )
    .chain(([name, ...rest]) =>
      fc.shuffledSubarray(rest, { minLength: rest.length }).map((mixed) => [
        [name, ...rest],
        [name, ...mixed],
      ]),
    );
  fc.assert(
    fc.property(reordered, ([first, second]) => {
      expect(strictness(second.join(' '))).toBe(strictness(first.join(' ')));
    }),
    SEEDED,
  );
});

test('chaining, in any order, never makes a verdict milder', () => {
  fc.assert(
    fc.property(
      fc.array(command, { minLength: 2, maxLength: 4 }),
      fc.constantFrom('; ', ' && ', ' || ', ' | ', ' & ', '\n'),
      (commands, joint) => {
        expect(strictness(commands.join(joint))).toBeGreaterThanOrEqual(Math.max(...commands.map(strictness)));
      },
    ),
    SEEDED,
  );
});

test('no input throws', () => {
  const piece = fc.constantFrom(
    ...' \n\t;&|<>(){}[]$`\'"\\*?~#=,!-/.'.split(''),
    '$(',
    '${',
    '$((',
    '<<',
    '..',
    'if ',
    'for ',
    'do ',
    'done',
    'case ',
    'x',
    '1',
    'rm ',
    'cd ',
    'find ',
    'eval ',
    'read ',
    'tar ',
    'xargs ',
    'git ',
    'constructor',
    '__proto__',
  );
  const text = fc.oneof(
    fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join('')),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(text, fc.constantFrom('bash', 'zsh', 'powershell', 'cmd'), (source, shell) => {
      expect(ORDER).toContain(rule(source, { context: { shell } }).outcome);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
}, 60_000);
