import { MAX_NESTING } from '@shellgate/protocol/plain';
import { TooComplex } from '../../machine/trace.ts';
import { concat, SILENCE, type Stream, someLines, UNKNOWN_TEXT } from '../../words/stream.ts';
import { evaluateArithmetic } from './arithmetic.ts';
import { runCommand } from './command.ts';
import { evaluateTest } from './conditions.ts';
import { expandValue } from './expand.ts';
import { repeat, walkFor, walkWhile } from './loops.ts';
import { type AndOr, type Pipeline, type PipelineNode, type Statement, tooDeep } from './parse.ts';
import { withRedirects } from './redirects.ts';
import type { BashShell } from './shell.ts';
import { feedingSinks } from './substitutions.ts';

interface List {
  readonly commands: readonly Statement[];
}

/** Follows a list of statements as the shell would, and returns what it prints. */
export function walkList(shell: BashShell, { commands }: List): Stream {
  if (shell.inside.nesting++ > MAX_NESTING) {
    throw shell.inside.otherText === 0 && shell.frames.length === 0 ? tooDeep() : new TooComplex();
  }
  let output = SILENCE;
  const { certain } = shell.origin.trace.switches;
  const certainBefore = certain.length;
  for (const statement of commands) {
    const before = shell.state.revision;
    if (statement.background) shell.origin.trace.startsJob = true;
    const printed = statement.background
      ? shell.within('fork', () => shell.isolated(() => walkStatement(shell, statement)))
      : walkStatement(shell, statement);
    output = concat(output, printed);
    if (shell.traps.length > 0) shell.origin.trace.repeats = true;
    if (shell.traps.length > 0 && shell.state.revision !== before) runTraps(shell);
  }
  if (certain.length > certainBefore) certain.length = certainBefore;
  shell.inside.nesting--;
  return output;
}

/** A trap can fire at any moment, so it is judged in every state that the shell passes through. */
function runTraps(shell: BashShell): void {
  const traps = shell.traps.splice(0);
  for (const trap of traps) shell.isolated(() => shell.walker.text(shell, trap));
  shell.traps.unshift(...traps);
}

function walkStatement(shell: BashShell, { command, background }: Statement): Stream {
  const { fresh } = shell.origin.trace.files;
  const outerFailures = shell.ifCdFailed;
  const freshBefore = fresh.length;
  shell.ifCdFailed = [];
  const output = command.type === 'AndOr' ? walkAndOr(shell, command) : walk(shell, command);
  const failureEndsShell = shell.options.errexit && shell.inside.condition === 0 && command.type === 'Command';
  if (!failureEndsShell) shell.settleCd();
  else if (!background) succeeded(shell, command);
  shell.ifCdFailed = outerFailures;
  if (fresh.length > freshBefore) fresh.length = freshBefore;
  return output;
}

function walkAndOr(shell: BashShell, { commands, operators }: AndOr): Stream {
  let output = SILENCE;
  let mark = shell.state.mark();
  const { certain } = shell.origin.trace.switches;
  const certainBefore = certain.length;
  const afterFailure = (node: PipelineNode): Stream => {
    certain.length = certainBefore;
    shell.state.join(mark);
    shell.settleCd();
    shell.origin.trace.files.fresh.length = 0;
    return shell.maybe(() => walk(shell, node));
  };
  shell.inside.condition++;
  for (const [index, node] of commands.entries()) {
    const operator = index > 0 ? operators[index - 1] : undefined;
    if (operator === '&&') {
      if (index === 1 || operators[index - 2] !== '||') succeeded(shell, commands[index - 1]);
      const isCertain = index === 1 && isCertainCd(shell, commands[0]);
      const printed = shell.within('uncertain', () => walk(shell, node));
      output = concat(output, isCertain ? printed : someLines(printed));
      continue;
    }
    if (operator === undefined) output = walk(shell, node);
    else if (leaves(shell, node)) {
      const failures = shell.ifCdFailed.splice(0);
      shell.isolated(() => {
        shell.ifCdFailed = failures;
        afterFailure(node);
      });
    } else output = concat(someLines(output), afterFailure(node));
    mark = shell.state.mark();
  }
  if (certain.length > certainBefore) certain.length = certainBefore;
  shell.inside.condition--;
  shell.state.join(mark);
  return output;
}

/** What follows is reached only if the command just walked exited with 0, so a `git checkout` has taken effect. */
function succeeded({ functions, origin }: BashShell, node: PipelineNode | AndOr | undefined): void {
  const name = node?.type === 'Command' ? node.name?.text : undefined;
  if (name !== undefined && !functions.has(name)) origin.trace.switches.confirm(name, origin.depth);
}

/** The `cd` just walked went to a folder that is there, as in `$(cd "$(dirname "$0")" && pwd)`. */
function isCertainCd(shell: BashShell, node: PipelineNode | undefined): boolean {
  if (node?.type !== 'Command' || node.name?.text !== 'cd' || shell.functions.has('cd')) return false;
  const isQuieted = node.redirects.every(
    (each) => 'target' in each && /^(\/dev\/null|[12])$/.test(each.target?.text ?? ''),
  );
  return isQuieted && shell.ifCdFailed.length === 0;
}

/** Whether the code after this is certainly not reached, as in `cd dir || exit`. */
function leaves(shell: BashShell, node: PipelineNode | AndOr | undefined): boolean {
  if (node?.type === 'BraceGroup')
    return !node.body.commands.at(-1)?.background && leaves(shell, node.body.commands.at(-1)?.command);
  const name = node?.type === 'Command' && node.redirects.length === 0 ? node.name?.text : undefined;
  if (name === undefined || shell.functions.has(name)) return false;
  if (name === 'return') return shell.frames.length > 0;
  return name === 'exit' || (shell.inside.loop > 0 && (name === 'continue' || name === 'break'));
}

function walkPipeline(shell: BashShell, { commands, prefixes }: Pipeline): Stream {
  const only = commands[0];
  if (only && commands.length === 1) {
    const output = shell.within('condition', () => walk(shell, only));
    if (prefixes.some(({ type }) => type === 'Negation')) {
      shell.settleCd();
      shell.origin.trace.files.fresh.length = 0;
    }
    return output;
  }
  const { stdin, pipelineStart } = shell;
  const { partCount } = shell.origin.trace;
  shell.inside.fork++;
  for (const node of commands) {
    shell.pipelineStart = node.type === 'Command' ? partCount : undefined;
    const run = (): Stream => walk(shell, node);
    // zsh runs the last command of a pipeline in the shell itself.
    shell.stdin = shell.isZsh && node === commands.at(-1) ? shell.maybe(run) : shell.isolated(run);
  }
  shell.inside.fork--;
  shell.pipelineStart = pipelineStart;
  const output = shell.stdin;
  shell.stdin = stdin;
  return output;
}

function walk(shell: BashShell, node: PipelineNode): Stream {
  shell.origin.trace.spend(1);
  if (shell.inside.otherText === 0) shell.span = [node.pos, node.end];
  if (node.type === 'Command') return runCommand(shell, node);
  return node.type === 'Pipeline' ? walkPipeline(shell, node) : walkCompound(shell, node);
}

function walkCompound(shell: BashShell, node: Exclude<PipelineNode, { type: 'Command' | 'Pipeline' }>): Stream {
  const branch = (list: List): Stream => someLines(shell.maybe(() => walkList(shell, list)));
  const condition = (list: List): Stream => shell.within('condition', () => walkList(shell, list));
  switch (node.type) {
    case 'Redirected': {
      const sinks = shell.sinks.length;
      return withRedirects(shell, node.redirects, () => feedingSinks(shell, sinks, walk(shell, node.command)));
    }
    case 'BraceGroup':
      return walkList(shell, node.body);
    case 'Subshell':
      return shell.isolated(() => walkList(shell, node.body));
    case 'If':
      return [
        condition(node.clause),
        branch(node.then),
        ...node.elif.flatMap((elif) => [shell.maybe(() => condition(elif.clause)), branch(elif.then)]),
        node.else ? branch(node.else) : SILENCE,
      ].reduce(concat);
    case 'Case':
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expandValue(shell, word);
      return node.items.map((item) => branch(item.body)).reduce(concat, SILENCE);
    case 'For':
    case 'Select':
      return walkFor(shell, node, () => walkList(shell, node.body));
    case 'While':
      return walkWhile(shell, node, () => concat(condition(node.clause), walkList(shell, node.body)));
    case 'ArithmeticFor':
      evaluateArithmetic(shell, node.initialize);
      return repeat(shell, () => {
        evaluateArithmetic(shell, node.test);
        const output = walkList(shell, node.body);
        evaluateArithmetic(shell, node.update);
        return output;
      });
    case 'ArithmeticCommand':
      evaluateArithmetic(shell, node.expression, node.body);
      return SILENCE;
    case 'TestCommand':
      evaluateTest(shell, node.expression);
      return SILENCE;
    case 'Function':
    case 'Coproc': {
      const { body } = node;
      const isOtherText = shell.inside.otherText > 0;
      const walkBody = (): Stream => (body.type === 'CompoundList' ? walkList(shell, body) : walk(shell, body));
      const run = isOtherText ? (): Stream => shell.within('otherText', walkBody) : walkBody;
      if (node.type === 'Function') shell.define(node.name.value, run, shell.inside.uncertain === 0);
      else {
        if (node.name) shell.blindSpot(`coproc ${node.name.text}`);
        shell.isolated(() => {
          shell.stdin = UNKNOWN_TEXT;
          run();
        });
      }
      return SILENCE;
    }
  }
}
