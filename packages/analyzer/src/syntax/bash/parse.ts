// The only file that imports the parser, whose API changes often.
import { type GateError, invalidInput, MAX_NESTING } from '@shellgate/protocol/plain';
import { type CommandArgument, forEachChild, type ParsedScript, parse } from 'unbash';

export type {
  AndOr,
  ArithmeticExpression,
  Assignment,
  Command,
  CommandArgument,
  CompoundList,
  For,
  Function as FunctionDefinition,
  HereDoc,
  ParameterExpansionPart,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Redirection,
  Select,
  Statement,
  TestExpression,
  While,
  Word as WordNode,
  WordPart,
} from 'unbash';

/** Brackets in quoted text count too, so this first, cheap check leaves room. The walk applies the exact limit. */
const MOST_OPEN_BRACKETS = 4 * MAX_NESTING;

export function tooDeep(): GateError {
  return invalidInput('command', `is nested deeper than the limit of ${MAX_NESTING}`);
}

/** `undefined` when the text is nested too deeply to parse in good time. */
export function parseScript(source: string): ParsedScript | undefined {
  if (source.length > MOST_OPEN_BRACKETS && opensTooMany(source)) return undefined;
  try {
    return parse(source);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The text as arguments of a command, or `undefined` if it is anything more. */
export function parseArguments(source: string): readonly CommandArgument[] | undefined {
  const script = parseScript(`: ${source}`);
  const command = script?.commands.length === 1 && !script.errors ? script.commands[0]?.command : undefined;
  return command?.type === 'Command' && command.redirects.length === 0 ? command.args : undefined;
}

/** Where the operator of each redirection starts. */
export function redirectOffsets(source: string): Set<number> {
  const offsets = new Set<number>();
  const visit = (node: Parameters<typeof forEachChild>[0]): void => {
    if (node.type === 'Redirect') offsets.add(node.descriptor?.end ?? node.pos);
    // Text in backticks has positions of its own.
    if (!('source' in node) || node.source === undefined) forEachChild(node, visit);
  };
  const script = parseScript(source);
  if (script) visit(script);
  return offsets;
}

function opensTooMany(source: string): boolean {
  let open = 0;
  for (let index = 0; index < source.length; index++) {
    const character = source[index];
    if (character === '(' || character === '{') open++;
    else if ((character === ')' || character === '}') && open > 0) open--;
    if (open > MOST_OPEN_BRACKETS) return true;
  }
  return false;
}
