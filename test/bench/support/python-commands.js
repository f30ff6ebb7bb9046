// Made-up commands of the kind that an agent types while it debugs Python: probes with `python -c`, and scripts that
// a here-document writes and runs. They are text to judge, and are never run.
import fc from 'fast-check';

const MODULES = ['inventory', 'billing.invoices', 'geometry.shapes', 'app.models', 'parser.tokens', 'reports'];
const FOLDERS = ['src', 'lib/core', 'data', 'tests/fixtures', '/tmp/work'];
const NAMES = ['order', 'record', 'result', 'sample', 'entry', 'column', 'node', 'config', 'matrix', 'query'];

const names = fc.record({
  a: fc.constantFrom(...NAMES),
  b: fc.constantFrom(...NAMES).map((name) => `other_${name}`),
  module: fc.constantFrom(...MODULES),
  folder: fc.constantFrom(...FOLDERS),
  n: fc.integer({ min: 2, max: 999 }),
});

const PIECES = [
  ({ a, module }) => `from ${module} import load_${a}\nprint(load_${a}.__doc__)`,
  ({ module }) => `import ${module}\nprint(${module}.__file__)`,
  ({ a, n }) => `import sys\nprint('${a}', sys.version_info[:2], ${n} * 1.5)`,
  ({ a, folder }) => `import json
with open('${folder}/${a}.json') as f:
    ${a} = json.load(f)
print(json.dumps(${a}, indent=2)[:500])`,
  ({ a, b, folder, n }) => `with open('${folder}/${a}.py', 'r') as f:
    content = f.read()

old = '''    def ${a}(self, ${b}):
        return self._cache[${b}]'''
new = '''    def ${a}(self, ${b}, limit=${n}):
        # A missing entry is no error
        return self._cache.get(${b}, limit)'''
assert content.count(old) == 1, 'not found'
with open('${folder}/${a}.py', 'w') as f:
    f.write(content.replace(old, new))`,
  ({ a, b, module, n }) => `from ${module} import build

def test_${a}_${n}():
    '''An empty ${a} must not raise.'''
    ${a} = build(name='${b}', size=${n}, tags=['x', 'y'])
    try:
        ${b} = ${a}.resolve(strict=False)
        print(f'Got {${b}!r} of type {type(${b}).__name__}')
    except (KeyError, ValueError) as error:
        print(f'Failed: {error}')
        return False
    return len(${b}) == ${n}

print('PASS' if test_${a}_${n}() else 'FAIL')`,
  ({ a, n }) => `import numpy as np
${a} = np.arange(${n} * 4).reshape(-1, 4)
print(${a}.shape, ${a}[:, 1:].mean(axis=0), np.allclose(${a}, ${a} + 1e-9))`,
  ({ a, b, folder }) => `import csv
from collections import Counter
counts = Counter()
with open('${folder}/${a}s.csv', newline='') as f:
    for row in csv.DictReader(f):
        if row['${b}'] and not row['${b}'].startswith('#'):
            counts[row['${b}'].strip().lower()] += 1
for name, count in counts.most_common(10):
    print(f'{name:<20} {count:5d}')`,
  ({ a, b, n }) => `class Fake${n}:
    def __init__(self, ${a}, ${b}=None):
        self.${a} = ${a}
        self.${b} = ${b} or {}

    def __repr__(self):
        return 'Fake(%r)' % (self.${a},)

cases = [Fake${n}(i, {'depth': i * 2}) for i in range(${n}) if i % 3]
print(sorted(cases, key=lambda case: -case.${a})[:5])`,
  ({ a, folder }) => `import os, re
pattern = re.compile(r'def (\\w+_${a})\\(')
for root, _, files in os.walk('${folder}'):
    for name in files:
        if name.endswith('.py'):
            text = open(os.path.join(root, name)).read()
            for match in pattern.finditer(text):
                print(root, name, match.group(1))`,
  ({ a }) => `import subprocess
done = subprocess.run(['python', '-m', 'pytest', '-q', 'tests/test_${a}.py'], capture_output=True, text=True)
print(done.returncode, done.stdout[-2000:])`,
  ({ a, b, n }) => `# Check the edge cases
print('=' * 60)
for ${a}, expected in [(0, ''), (${n}, '${b}'), (-1, None)]:
    actual = str(${a}).zfill(4) if ${a} >= 0 else None
    status = 'ok' if actual == expected else 'differs'
    print(f'{${a}}: {actual} ({status})')`,
];

const piece = fc.tuple(fc.constantFrom(...PIECES), names).map(([write, chosen]) => write(chosen));
const code = (maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join('\n\n'));
const command = fc.oneof(
  code(1).map((text) => `python -c "${text}"`),
  code(3).map((text) => `cd /work/app && python3 -c "\n${text}\n" 2>&1 | tail -20`),
  code(4).map((text) => `python3 - <<'EOF'\n${text}\nEOF`),
  fc
    .tuple(code(10), names)
    .map(([text, { a }]) => `cat > /tmp/check_${a}.py << 'EOF'\n${text}\nEOF\npython /tmp/check_${a}.py`),
);

/** The same ones in every run. */
export function pythonCommands(count) {
  return fc.sample(fc.noBias(command), { seed: 1, numRuns: count });
}
