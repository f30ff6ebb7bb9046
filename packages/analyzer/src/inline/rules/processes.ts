import { type Claims, code, type ExecOptions, exec, type Language, runLibrary, script, signal } from '../../claims.ts';
import { ANY, type Word } from '../../words/word.ts';
import { joinRows, rowOf, type ValueList } from '../evaluation/containers.ts';
import { escapes } from '../evaluation/escapes.ts';
import { reveals } from '../evaluation/secrets.ts';
import { combinations, DATA, reference, text, textOfAtom, textsOf, type Value } from '../evaluation/values.ts';
import { setVariablesFrom } from './basics.ts';
import type { Invocation } from './invocation.ts';
import { action, computes, type InlineRule } from './table.ts';

const COMMAND = 'args cmd command';

export const runsShell: InlineRule = action((call) =>
  start(call, (around) => textsOf(call.argument(0, COMMAND)).map((line) => code('sh', call.run.word(line), around))),
);

/** Python's way: a list of words, or one line when `shell` is set. */
export const runsCommand: InlineRule = action((call) => {
  const command = call.argument(0, COMMAND);
  if (
    call.args.named?.has('executable') &&
    !textsOf(call.option('executable')).every((path) => /^(\/usr)?\/bin\/(ba)?sh$/.test(path))
  )
    call.run.doubt('executable');
  if (call.args.values.length > 2) call.run.doubt(call.name);
  const rows = (command?.length ? command : DATA).map((atom) =>
    atom.kind === 'container' ? rowOf(call.run, [atom]) : { values: [[atom]] },
  );
  return start(call, (around) => rows.map((row) => commandClaims(call, row, around)));
});

/** Node's way: a program, and then a list of its arguments. */
export function runsProgram(...before: string[]): InlineRule {
  return action((call) => {
    const lists = (call.argument(1) ?? []).filter((atom) =>
      atom.kind === 'container' ? atom.shape === 'list' : atom.kind === 'unknown',
    );
    const first = { values: [...before.map((word) => text(word)), call.argument(0) ?? DATA] };
    const rows = lists.length === 0 ? [first] : lists.map((list) => joinRows([first, rowOf(call.run, [list])]));
    return start(call, (around) => rows.map((row) => commandClaims(call, row, around)));
  });
}

export function commandClaims(call: Invocation, { values, more }: ValueList, around: ExecOptions): Claims {
  const { run } = call;
  if (more) run.doubt(`the arguments of ${call.name}`);
  const loose = more ? textsOf(more) : [];
  const commands = combinations(values.map((value) => (value.length > 0 ? value : DATA))).map((row) => [
    ...row,
    ...loose,
  ]);
  return commands.map((texts) => {
    run.spend(texts.length);
    if (!call.isSet('shell'))
      return exec(
        texts.map((each): Word => run.word(each)),
        around,
      );
    return code('sh', run.word(texts.join(' ')), around);
  });
}

function start(call: Invocation, claims: (around: ExecOptions) => Claims): Value {
  const { run, args } = call;
  setVariablesFrom(call, call.option('env') ?? []);
  reveals(
    run,
    args.values.flat().filter((atom) => atom.kind !== 'container' || atom.shape === 'list'),
  );
  escapes(
    run,
    [...args.values.flat(), ...(call.option('preexec_fn') ?? [])].filter(
      ({ kind }) => kind === 'closure' || kind === 'reference',
    ),
  );
  const inputs = textsOf(call.option('input'));
  const stdin = run.word(inputs.length === 1 ? inputs.join() : ANY);
  const folders = call.option('cwd')?.map((atom) => (atom.kind === 'plain' ? '.' : textOfAtom(atom))) ?? ['.'];
  run.claim(folders.map((directory) => claims({ directory, stdin })));
  noteDownload(call);
  return reference('<process>');
}

/** What a program that fetches or decodes prints is no safer for coming through a subprocess. */
function noteDownload({ run, args }: Invocation): void {
  const words = args.values.flat().flatMap((atom) => (atom.kind === 'container' ? run.read(atom.all) : [atom]));
  const [, fetcher, decoder] = /\b(curl|wget)\b|\b(base64|xxd)\b/.exec(textsOf(words).join(' ')) ?? [];
  if (fetcher) run.absorb({ download: fetcher });
  if (decoder) run.absorb({ decoded: decoder });
}

/** The text is read, but it shares the variables of the code around it, which that reading cannot see. */
export function evaluates(position = 0, language?: Language): InlineRule {
  return action((call) => {
    const { run } = call;
    const as = language ?? run.dialect.language;
    const source = position < 0 ? call.args.values.at(position) : call.argument(position, 'source stmt');
    for (const atom of source?.length ? source : DATA) {
      if (atom.kind === 'closure') escapes(run, [atom]);
      else if (atom.kind === 'text' && atom.file !== undefined && !run.taint) run.claim(script(as, atom.file));
      else run.claim(code(as, run.word(textOfAtom(atom))));
      if (atom.kind === 'text') run.pass.slightDoubts.add(call.name);
      else if (atom.kind !== 'closure') run.doubt(call.name);
    }
    return DATA;
  });
}

/** Loading a pickle runs whatever it names. */
export const deserializes: InlineRule = computes((call) => {
  const { run } = call;
  if (run.taint?.download ?? run.taint?.decoded) run.claim(code('other', run.word(ANY)));
  if (call.argument(0)?.some((atom) => atom.kind === 'text' && atom.file === undefined)) run.doubt(call.name);
  run.claim(runLibrary(call.name));
  return DATA;
});

export const signals: InlineRule = action((call) =>
  call.claimEach(call.argument(0, 'pid'), (target) => signal('id', target)),
);
