import {
  CMD_BUILTINS,
  OBJECT_CMDLETS,
  PROGRAMS,
  READING_CMDLETS,
  SYSTEM_CMDLETS,
  WINDOWS_PROGRAMS,
  WRITING_CMDLETS,
} from '@shellgate/analyzer';
import { PackName } from '@shellgate/protocol';
import { expect, test } from 'vitest';
import { rule } from './support.js';

// What a spec does not list must not pass. Every name of every spec, with each of its subcommands, is given an option
// and a subcommand that do not exist. The exceptions are compared exactly, so one that is no longer needed fails too.

const listed = (groups) => Object.values(groups).flatMap((names) => names.split(/,\s*/));

const OPEN = {
  'only print or test their arguments': 'echo, printf, seq, true, yes',
  'only report, whatever they are given':
    'atq, dpkg-query, free, id, launchctl list, pg_config, pidstat, squeue, type, whoami',
  'only report, and their specs look for the options that show an environment or act': 'lsof, pgrep, top',
  'only writes its own file': 'kustomize edit',
};
const TAKE_ANY_OPTION = listed({
  ...OPEN,
  'do nothing without a verb or a process': 'diskutil, kill',
  'its spec looks for the options that show an environment': 'ps',
  "hand the option to the project's own code": 'cargo xtask, yarn workspace',
});
const TAKE_ANY_WORD = listed({
  ...OPEN,
  'the word is a file, a pattern or a ref': 'actionlint, convert, find, git reflog, rtk grep, ruff, zig cc',
  'as `postconf`, it shows the setting of that name': 'caddy',
});
const WINDOWS_TAKE_ANY_OPTION = listed({
  'shape or print what is piped to them':
    'ForEach-Object, Format-Table, Measure-Object, Out-Null, Select-Object, Where-Object, Write-Host, Write-Output',
  'only report or search': 'Get-Date, Get-Process, cls, dir, findstr, tasklist, tree',
});

function* commandsOf(spec, path, inheritedSyntax) {
  const syntax = spec.syntax ?? inheritedSyntax;
  yield { spec, path, syntax };
  for (const [spellings, child] of Object.entries(spec.subcommands ?? {})) {
    yield* commandsOf(child, [...path, spellings.trim().split(/\s+/)[0]], syntax);
  }
}

/** A command is labelled by its spec's first name. */
const COMMANDS = PROGRAMS.flatMap(({ names, ...program }) =>
  [...commandsOf(program, [])].flatMap(({ path, ...command }) =>
    names.map((name) => ({
      ...command,
      words: [name.replace('*', 'x'), ...path].join(' '),
      label: [names[0], ...path].join(' '),
    })),
  ),
);

/** Through `env`, so that a shell's own builtin does not stand in for the program. */
const ruleOn = (line) => rule(`env ${line}`, { settings: { packs: PackName.options } });
const isVouchedFor = ({ outcome, unseenCode }) => outcome === 'allow' && !unseenCode;
const namesOf = (commands) => [...new Set(commands.map(({ label }) => label))].sort();

test('an invented option is never allowed', { timeout: 60_000 }, () => {
  const passed = COMMANDS.filter(
    ({ words, syntax }) =>
      ruleOn(`${words} --invented`).outcome === 'allow' ||
      // Where options end at the first operand, what follows is the operand's own.
      (syntax !== 'posix' && isVouchedFor(ruleOn(`${words} operand --invented`))),
  );
  expect(namesOf(passed)).toEqual(TAKE_ANY_OPTION.sort());
});

test("an invented subcommand is never allowed, except as a task in the project's own code", { timeout: 60_000 }, () => {
  const passed = COMMANDS.filter(
    ({ spec, words, syntax }) =>
      (spec.subcommands || spec.managesService || syntax === 'no-options') && isVouchedFor(ruleOn(`${words} invented`)),
  );
  expect(namesOf(passed)).toEqual(TAKE_ANY_WORD.sort());
});

test('nor is an invented switch of a Windows program, or parameter of a cmdlet', () => {
  const windows = { os: 'win32', cwd: 'C:/work/app', workspace: 'C:/work/app', home: 'C:/Users/dev' };
  const programs = [...WINDOWS_PROGRAMS, ...CMD_BUILTINS].map(([name, { names }]) => ({
    label: names[0],
    line: `${name} /invented`,
    shell: 'cmd',
  }));
  const cmdlets = [OBJECT_CMDLETS, READING_CMDLETS, SYSTEM_CMDLETS, WRITING_CMDLETS]
    .flat()
    .map(({ name }) => ({ label: name, line: `${name} -Invented`, shell: 'powershell' }));
  const passed = [...programs, ...cmdlets].filter(
    ({ line, shell }) => rule(line, { context: { ...windows, shell } }).outcome === 'allow',
  );
  expect(namesOf(passed)).toEqual(WINDOWS_TAKE_ANY_OPTION.sort());
});
