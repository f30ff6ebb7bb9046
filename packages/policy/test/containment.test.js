import { expect, test } from 'vitest';
import { rule } from './support.js';

const contained = (command, options) => rule(command, { containment: 'contained', ...options }).outcome;

test.each([
  ['ls', 'allow'],
  ['npm test', 'contain'],
  ['fasttext supervised -input a.txt', 'contain'],
  ['cargo kani', 'contain'],
  ['rm data/shop.db', 'contain'],
  ['sort --frobnicate a', 'escalate'],
  ['fasttext; git fetch', 'escalate'],
  ['fasttext; curl localhost:5432', 'escalate'],
  ['fasttext; git push', 'ask'],
  ['sort a > a', 'ask'],
  ['fasttext --overwrite src', 'escalate'],
  ['git submodule deinit -f --all', 'ask'],
])('contained, %s is %s', (command, outcome) => expect(contained(command)).toBe(outcome));

test('an unknown program is left to a model, and needs a loopback of its own', () => {
  expect(contained('fasttext', { hasModel: true })).toBe('escalate');
  expect(contained('fasttext', { context: { os: 'darwin' } })).toBe('escalate');
  expect(contained('fasttext', { needs: { network: true } })).toBe('ask');
});

test.each(['production', 'paranoid'])('%s gains nothing from containment', (profile) => {
  for (const command of ['fasttext', 'npm test', 'rm data/shop.db'])
    expect(contained(command, { settings: { profile } })).toBe(rule(command, { settings: { profile } }).outcome);
});

test('a variable that changes what runs is unseen code', () => {
  expect(rule('LD_PRELOAD=./x.so ls').unseenCode).toBe(true);
});

const compiled = (name, source, command) => `cat > /tmp/${name} <<'E'\n${source}\nE\n${command}`;
const rust = (body) => compiled('a.rs', `fn main() { ${body} }`, 'rustc -o /tmp/a /tmp/a.rs && /tmp/a');

test.each([
  [rust('let mut v = vec![1]; v.remove(0);'), 'contain'],
  [compiled('a.c', 'int main(void) { return 0; }', 'cc /tmp/a.c -o /tmp/a && /tmp/a'), 'contain'],
  [compiled('a.go', 'package main\nfunc main() {}', 'go run /tmp/a.go'), 'contain'],
  [compiled('A.java', 'class A {}', 'cd /tmp && javac A.java && java A'), 'contain'],
  [rust('std::fs::remove_dir_all(folder);'), 'escalate'],
  [rust('Command::new("git").args(["clean", "-fd"]).status();'), 'ask'],
  [`${rust('')} && git fetch`, 'escalate'],
  [compiled('a.c', 'int main(void) { system("git clean -fd"); }', 'cc /tmp/a.c'), 'ask'],
  [compiled('a.c', 'int main(void) { fopen(".env", "r"); }', 'cc /tmp/a.c'), 'ask'],
  ['python3 -c "print(sorted(globals()))"', 'contain'],
  [`python3 -c "import shutil; globals()['shutil'].rmtree('src')"`, 'escalate'],
  [`for f in *.json; do python3 -c "import json; json.load(open('$f'))"; done`, 'contain'],
  ['python3 -c "import os; $(cat a)"', 'escalate'],
  ['head $(python3 -c "import json; print(json.__file__)")', 'contain'],
  ['LD_LIBRARY_PATH=build ./app', 'contain'],
  ['GIT_DIR=../x git status', 'escalate'],
  ['python3 server.py & pkill -f server.py', 'contain'],
  ['python3 server.py & pkill -f postgres', 'ask'],
])('contained, what is no more than unseen code runs: %j is %s', (command, outcome) => {
  expect(contained(command, { hasModel: true })).toBe(outcome);
  expect(rule(command).outcome).not.toBe('allow');
});
