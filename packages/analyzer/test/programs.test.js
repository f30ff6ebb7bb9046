import { describe, expect, test } from 'vitest';
import { PROGRAMS } from '../src/programs/index.ts';
import { effectsOf, resolved } from './support.js';

/** A spec and each subcommand below it, with the words that lead there. */
function* commandsOf(spec, words, inheritedSyntax) {
  const syntax = spec.syntax ?? inheritedSyntax;
  yield { spec, words, syntax };
  for (const [spellings, child] of Object.entries(spec.subcommands ?? {})) {
    yield* commandsOf(child, `${words} ${spellings.trim().split(/\s+/)[0]}`, syntax);
  }
}

describe.each(PROGRAMS.map((program) => [program.names[0].replace('*', 'x'), program]))('%s', (name, program) => {
  const commands = [...commandsOf(program, name)];
  const examples = commands.flatMap(({ spec }) => Object.entries(spec.examples ?? {}));

  test('has examples', () => expect(examples.length).toBeGreaterThan(0));

  test.each(examples)('%s', (line, claims) => {
    expect(effectsOf(line, { hooks: true })).toEqual(resolved(claims, { hooks: true }));
  });

  test('never passes an undeclared option', () => {
    const passed = commands
      .filter(({ syntax }) => syntax !== 'no-options')
      .map(({ words }) => `env ${words} --not-declared`)
      .filter(
        (line) => !effectsOf(line).some((effect) => effect.includes('"unknown"') && effect.includes('--not-declared')),
      );
    expect(passed).toEqual([]);
  });
});

test('no two specs share a name', () => {
  const names = PROGRAMS.flatMap((program) => program.names);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
