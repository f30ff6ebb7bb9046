import { callLibrary } from '../evaluation/calls.ts';
import { rowOf } from '../evaluation/containers.ts';
import { anyOf, text, textsOf, union, type Value } from '../evaluation/values.ts';
import { unclear } from './basics.ts';
import { scriptPath } from './paths.ts';
import { commandClaims } from './processes.ts';
import { action, computes, type InlineRule } from './table.ts';

/** A tool's entry point, which takes the list of its arguments, after `skipped` others. Without it, the script's own. */
export function runsTool(tool: string, skipped = 0): InlineRule {
  return computes((call) => {
    const { run } = call;
    const list = call.argument(0, 'args argv');
    const { values, more } = list ? rowOf(run, list) : { values: run.args.map((word) => text(word.text)) };
    // As in `pytest.main([__file__])`: that file is being read already.
    const own = run.call.locate(scriptPath(call));
    const elsewhere = (value: Value): Value =>
      anyOf(textsOf(value).map((word) => (run.call.locate(word.replace(/::.*/, '')) === own ? '.' : word)));
    const given = values.slice(list ? skipped : 1).map(elsewhere);
    run.claim(commandClaims(call, { values: [text(tool), ...given], more: more && elsewhere(more) }, {}));
    return callLibrary(run, call.args);
  });
}

/** A function named after the command that it runs, such as GitPython's `git.reset`. `prefix` is no part of that. */
export function runsNamesake(prefix = ''): InlineRule {
  return computes((call) => {
    const command = call.name.slice(prefix.length).split('.');
    const { values, more } = call.args;
    call.run.claim(commandClaims(call, { values: [...command.map((word) => text(word)), ...values], more }, {}));
    return unclear.apply(call);
  });
}

/** For a library whose options can do more than the rule says. */
export function atLeast(rule: InlineRule): InlineRule {
  return action((call) => union(rule.apply(call) ?? [], unclear.apply(call) ?? []));
}
