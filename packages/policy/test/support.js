import { NO_FACTS } from '@shellgate/analyzer';
import { RuleSettings } from '@shellgate/protocol';
import { assess, compilePolicy } from '../src/index.ts';

export const CONTEXT = { os: 'linux', shell: 'bash', cwd: '/work/app', workspace: '/work/app', home: '/home/dev' };

export function rule(command, { settings = {}, context, files = {}, ...rest } = {}) {
  const { stdin, env, needs, ...assessOptions } = rest;
  const facts = { ...NO_FACTS, readText: (path) => files[path.replace('/work/app/', '')] };
  const subject = { command, context: { ...CONTEXT, ...context }, stdin, env, needs };
  return assess(subject, compilePolicy(RuleSettings.parse(settings)), { facts, ...assessOptions }).ruling;
}

/** `allow`, or the code of the finding that decided. */
export function codeOf(command, options) {
  const { outcome, main } = rule(command, options);
  return outcome === 'allow' ? 'allow' : main.code;
}

/** Rows for `test.each` from a table of code to commands. */
export function rows(table) {
  return Object.entries(table).flatMap(([code, commands]) => commands.map((command) => [command, code]));
}
