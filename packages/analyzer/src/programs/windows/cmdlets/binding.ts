import { ANY, ONE, type Word, withText } from '../../../spec/index.ts';
import { pattern } from '../patterns.ts';
import type { Cmdlet } from './cmdlet.ts';

const COMMON = `Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa= ProgressAction|proga=
  ErrorVariable|ev= WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv=
  WhatIf|wi Confirm|cf`;

export interface GivenArgument {
  readonly source: string;
  readonly parameter?: string;
  readonly value?: readonly Word[];
}

export interface Bound {
  readonly get: (name: string) => readonly Word[];
  readonly has: (name: string) => boolean;
  /** What is piped in, or given as `-InputObject`. */
  readonly input: readonly Word[];
  /** `-Path` as patterns and `-LiteralPath`, or else what is piped in. */
  readonly paths: readonly Word[];
  readonly isDryRun: boolean;
  /** The arguments that fit no parameter. */
  readonly faults: readonly string[];
}

interface Parameter {
  readonly name: string;
  readonly spellings: readonly string[];
  readonly takes: 'nothing' | 'value' | 'position';
}

const parameterLists = new Map<string, Parameter[]>();

/** Matches arguments to parameters as PowerShell does: by any unambiguous start of a name, then by position. */
export function bind(cmdlet: Cmdlet, args: readonly GivenArgument[], piped: readonly Word[] | undefined): Bound {
  const own = parametersIn(cmdlet.parameters);
  const values = new Map<string, readonly Word[]>();
  const [faults, unnamed] = [[] as string[], [] as GivenArgument[]];
  for (let index = 0; index < args.length; index++) {
    const { parameter: written, source, value } = args[index] ?? { source: '' };
    const isSplat = /^@\w/.test(source);
    if (isSplat || (written === undefined && /^-\D/.test(source))) faults.push(source);
    // A table of arguments may turn on anything.
    if (isSplat) values.set('Recurse', []);
    if (written === undefined) {
      unnamed.push({ source, value });
      continue;
    }
    const [parameter, ...rivals] = candidates(written.toLowerCase(), own);
    const next = args[index + 1];
    const takesNext = parameter && parameter.takes !== 'nothing' && !value && rivals.length === 0;
    const isValueThere = next !== undefined && next.parameter === undefined;
    if (!parameter || rivals.length > 0 || (takesNext && !isValueThere)) faults.push(source);
    else values.set(parameter.name, (takesNext ? args[++index]?.value : value) ?? []);
  }
  const hasPath = (name: string): boolean =>
    (name === 'Path' && piped !== undefined) || (/^(File)?Path$/.test(name) && values.has('LiteralPath'));
  const free = own.filter(({ name, takes }) => takes === 'position' && !values.has(name) && !hasPath(name));
  for (const [index, { source, value = [] }] of unnamed.entries()) {
    if (index >= free.length) faults.push(source);
    const name = free[index]?.name ?? own.find(({ takes }) => takes === 'position')?.name ?? '';
    values.set(name, (values.get(name)?.length ?? 0) > 256 ? [{ text: ANY }] : [...(values.get(name) ?? []), ...value]);
  }
  const get = (name: string): readonly Word[] => values.get(name) ?? [];
  const named = [...get('Path').map(pathPattern), ...get('LiteralPath')];
  return {
    get,
    has: (name) => values.has(name),
    input: [...(piped ?? []), ...get('InputObject')],
    paths: named.length > 0 ? named : (piped ?? []).map(pathPattern),
    isDryRun: args.some(({ source }) => /^-(whatif|wi)$/i.test(source)) && faults.length === 0,
    faults,
  };
}

/** To `*` and `?`, PowerShell adds `[a-z]`. */
export function pathPattern(path: Word): Word {
  return pattern(withText(path, path.text.replace(/\[[^\]\\/]{1,64}\]/g, ONE)));
}

/** A cmdlet's own parameters come before the common ones. */
function candidates(written: string, own: readonly Parameter[]): Parameter[] {
  const common = parametersIn(COMMON);
  const exact = [...own, ...common].find(({ spellings }) => spellings.includes(written));
  if (exact) return [exact];
  const starting = (list: readonly Parameter[]): Parameter[] =>
    list.filter(({ name }) => name.toLowerCase().startsWith(written));
  return starting(own).length > 0 ? starting(own) : starting(common);
}

function parametersIn(signature: string): Parameter[] {
  const parameters =
    parameterLists.get(signature) ??
    (signature.match(/\S+/g) ?? []).map((entry): Parameter => {
      const spellings = entry.replace(/[[\]=]/g, '').split('|');
      const takes = entry.startsWith('[') ? 'position' : entry.endsWith('=') ? 'value' : 'nothing';
      return { name: spellings[0] ?? '', spellings: spellings.map((each) => each.toLowerCase()), takes };
    });
  parameterLists.set(signature, parameters);
  return parameters;
}
