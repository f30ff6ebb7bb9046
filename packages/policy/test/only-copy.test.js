import { NO_FACTS } from '@shellgate/analyzer';
import { expect, test } from 'vitest';
import { codeOf } from './support.js';

const at = (...names) => names.map((name) => `/work/app/${name}`);
const repository = {
  root: '/work/app',
  tracked: at('a.js', 'b.js', 'fixture.db'),
  modified: at('a.js'),
  untracked: at(
    'notes.md',
    'out.md',
    'new.sqlite',
    'out/fix.py',
    'out/fix.c',
    'dist/main.js',
    'build/CMakeCache.txt',
    'build/gen.c',
  ),
  ignored: at('data/shop.db', 'data/labels.csv', 'app.log', 'server', 'local_settings.py'),
  changedManifests: [],
};
const files = ['tracked', 'untracked', 'ignored'].flatMap((state) => repository[state]);
const typeOf = (path) =>
  files.includes(path) ? 'file' : files.some((file) => file.startsWith(`${path}/`)) ? 'directory' : 'missing';
const facts = { ...NO_FACTS, typeOf, repository: () => repository };

test.each(
  Object.entries({
    'delete.only-copy': [
      'rm data/shop.db',
      'rm -rf data/labels.csv',
      'rm new.sqlite',
      'mv data/shop.db /tmp/',
      'cp fixture.db data/shop.db',
      'echo id > data/labels.csv',
      'uniq b.js data/labels.csv',
      'tar czf data/shop.db b.js',
      'ln -sf fixture.db data/shop.db',
      'sed -i -n 1p data/labels.csv',
      'sed -i /cat/d data/labels.csv',
      'cp b.js local_settings.py',
      'rm a.js notes.md out.md',
      'rm a.js b.js; unlink notes.md; rm -f app.log out.md',
      'for f in a.js notes.md out.md; do rm -rf $f; done',
      'tar xzf old.tgz',
      'tar -xkf old.tar --overwrite',
      'cat old.tar | tar x data',
      'unzip -oq old.zip',
      '7z x -aoa old.7z -odata',
      'cpio -idu --no-absolute-filenames < old.cpio',
      'python3 -m zipfile -e old.zip .',
      `python3 -c "import zipfile; zipfile.ZipFile('old.zip').extractall()"`,
      'truncate -s 0 data/shop.db',
      'sed -i s/a/b/ data/shop.db',
      `python3 -c "import shelve; shelve.open('data/shop', 'n')"`,
      `python3 -c "import netCDF4; netCDF4.Dataset('data/labels.csv', 'w')"`,
      `python3 -c "import soundfile; soundfile.write('data/labels.csv', [], 1)"`,
      `python3 -c "open('data/labels.csv', 'w')"`,
    ],
    'write.empties': [
      'sed s/a/b/ notes.md > notes.md',
      'sort < b.js > b.js',
      'cat *.md > notes.md',
      'grep x b.js 2> b.js',
      'dd if=b.js of=b.js',
      'iconv -f latin1 -o notes.md notes.md',
      'tar czf notes.md b.js',
      'go build -o out/fix.c',
      'cat b.js | sort | tee b.js',
      '{ echo head; cat b.js; } > b.js',
      `python3 -c "open('b.js', 'w').write(open('b.js').read())"`,
      'cc -o out/fix.c a.c',
      'python3 fmt.py b.js > b.js',
      'sed -i -n s/a/b/ notes.md',
      "perl -i -ne 's/a/b/' notes.md",
    ],
    'git.discard': ['git show HEAD:a.js > a.js'],
    'delete.uncommitted': ['rm -rf out', 'sed -ni /a/p *.md', 'mogrify -resize 50% data/*.csv'],
    allow: [
      'rm notes.md app.log server fixture.db missing.db',
      'rm a.js a.js b.js notes.md app.log dist/main.js',
      'mv a.js notes.md out.md /tmp/',
      'tar xzf old.tgz -C /tmp',
      'mkdir new && tar xzf old.tgz -C new',
      'tar xzf old.tgz b.js',
      'tar xzkf old.tgz',
      'unzip -n old.zip',
      'unzip -o old.zip -d dist',
      'mv data/shop.db data/old.db',
      'echo 1 >> data/labels.csv',
      'sed -i s/a/b/ data/labels.csv',
      'sqlite3 data/shop.db "insert into t values (1)"',
      'echo b.js > b.js',
      'echo "$(sort b.js)" > b.js',
      `python3 -c "import json; f = open('b.js', 'w'); json.dump({}, f); f.close(); print(open('b.js').read())"`,
      `python3 -c "f = open('b.js', 'w'); print(1, file=f); f.close(); print(open('b.js').read())"`,
      `python3 -c "s = open('b.js').read(); open('b.js', 'w').write(s); print(open('b.js').read())"`,
      `python3 -c "import csv; csv.writer(open('b.js', 'w')).writerow([1]); print(open('b.js').read())"`,
      'sort -o b.js b.js',
      'git show HEAD:b.js > b.js',
      'git show HEAD:a.js > old.js',
      'rm -rf dist build',
    ],
  }).flatMap(([code, commands]) => commands.map((command) => [command, code])),
)('%s is %s', (command, code) => expect(codeOf(command, { facts })).toBe(code));

test.each([
  ['npx tsup a.js -d out --clean', 'delete.uncommitted'],
  ['npx vite build --outDir data', 'delete.uncommitted'],
  ['CARGO_TARGET_DIR=data cargo clean', 'delete.uncommitted'],
  ["sed -i '/TODO/!d' *.md", 'delete.uncommitted'],
  ["awk -i inplace 'NR == 1' data/*.csv", 'delete.uncommitted'],
  ["sed -i '/console.log/d' *.js", 'allow'],
  ['echo renaming a.js -> notes.md', 'unknown.operand'],
  ['uniq *.md', 'unknown.word'],
  ['DATABASE_URL=sqlite:///data/shop.db pytest', 'data.change'],
  ['DATABASE_URL=sqlite:///:memory: pytest', 'allow'],
])('a tool that empties what it is pointed at: %s is %s', (command, code) => {
  expect(codeOf(command, { facts })).toBe(code);
});

test.each([
  ['Get-Content a.js | Select-Object -First 1 | Out-File a.js', 'write.empties'],
  ['Get-Content a.js | Sort-Object > a.js', 'write.empties'],
  ['(Get-Content a.js) | Sort-Object | Set-Content a.js', 'allow'],
  ['Expand-Archive old.zip . -Force', 'delete.only-copy'],
  ["Set-Content *.md 'x'", 'delete.uncommitted'],
])('in PowerShell, %s is %s', (command, code) => {
  expect(codeOf(command, { facts, context: { shell: 'powershell' } })).toBe(code);
});

test.each([
  ['cp -r old/* src/', 'git.discard'],
  ['rsync -a old/ src/', 'git.discard'],
  ['cp -r old/* lib/', 'allow'],
  ['cp old/a.js src/', 'allow'],
])('a tree laid over edited files: %s is %s', (command, code) => {
  const tracked = ['old', 'src', 'lib'].flatMap((folder) => at(`${folder}/a.js`, `${folder}/b.js`));
  const edited = {
    ...NO_FACTS,
    typeOf: (path) => (tracked.includes(path) ? 'file' : 'directory'),
    repository: () => ({ ...repository, tracked, modified: at('src/a.js', 'src/b.js') }),
  };
  expect(codeOf(command, { facts: edited })).toBe(code);
});
