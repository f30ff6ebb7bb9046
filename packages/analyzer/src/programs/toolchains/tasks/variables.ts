import { type Claims, hasUnknown, setVariable, show, unknown, type Word } from '../../../spec/index.ts';
import { splitAssignments } from '../../shell/wrappers.ts';
import { mayRunText } from '../shared/tasks.ts';

const HOLDS_PROGRAM = /^(CC|CXX|CPP|LD|AR|AS|RM|MAKE|PYTHON|GO|CARGO|NPM|NODE)$/;

const PLAIN_TOOL = /^(ccache )?([\w.-]+-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?|ld|lld|ar|python|go|cargo|npm|node)[\d.-]*$/;

/** A variable given to a task runner is pasted into shell commands. */
export function taskVariable(name: string, value: Word): Claims {
  const changesWhatRuns =
    /^(SHELL|\.SHELLFLAGS|MAKEFLAGS)$|[!:]$/.test(name) ||
    /[;&|`$<>\n]/.test(value.text) ||
    hasUnknown(value.text) ||
    (HOLDS_PROGRAM.test(name) && !PLAIN_TOOL.test(value.text));
  if (!changesWhatRuns) return setVariable(name, value);
  return [unknown('operand', `${name}=${show(value)}`), mayRunText(value)];
}

export function goalsAndVariables(words: readonly Word[]): { goals: Word[]; variables: Map<string, Word> } {
  const assigned = words.map((word) => Object.entries(splitAssignments([word]).env));
  return { goals: words.filter((_, index) => assigned[index]?.length === 0), variables: new Map(assigned.flat()) };
}
