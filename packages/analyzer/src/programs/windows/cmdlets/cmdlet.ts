import type { Call, Claims } from '../../../spec/index.ts';
import type { Bound } from './binding.ts';

export interface Cmdlet {
  readonly name: string;
  /** Its aliases, and other cmdlets that it stands for. */
  readonly others: readonly string[];
  /** `[Name]` may be given by position, `Name=` takes a value, and the rest are switches. `|` joins spellings. */
  readonly parameters: string;
  /** No parameter can do harm, declared or not. */
  readonly isOpen?: boolean;
  /** `input`: some of what is piped to it. `files`: the paths that it prints. `data`: text, numbers and tables. */
  readonly yields?: 'input' | 'files' | 'data';
  readonly effects?: (args: Bound, call: Call) => Claims;
}

export function cmdlet(
  names: string,
  parameters: string,
  rest: Omit<Cmdlet, 'name' | 'others' | 'parameters'> = {},
): Cmdlet {
  const [name = '', ...others] = names.split(/\s+/);
  return { name, others, parameters, ...rest };
}
