import { type Claims, concealed, secret } from '../../claims.ts';
import { Step } from '../../machine/step.ts';
import { baseName, parentOf } from '../../paths/path.ts';
import {
  changesCollection,
  isFileOption,
  methodClaims,
  staticClaims,
  yieldsData,
} from '../../programs/windows/dotnet.ts';
import type { Call } from '../../spec/spec.ts';
import { SILENCE } from '../../words/stream.ts';
import { literal, TOKEN } from '../../words/word.ts';
import { callBlock, pipeThrough } from './blocks.ts';
import { evaluate } from './evaluate.ts';
import type { PowerShell } from './shell.ts';
import type { Member } from './tree.ts';
import { derived, fromStream, isData, joined, oneOf, type PowerShellValue, someOf, toStream } from './values.ts';

/** A property, or a call of a .NET method. */
export function evaluateMember(shell: PowerShell, node: Member): PowerShellValue {
  const type = node.isStatic && node.target.type === 'type' ? node.target.name : undefined;
  const target = type === undefined ? evaluate(shell, node.target) : [];
  const name = literal(joined([evaluate(shell, node.name)]));
  const args = node.args?.map((argument) => evaluate(shell, argument));
  if (!args && name !== undefined && isFileOption(type ?? '')) return [{ text: name, kind: 'data' }];
  if (!args) return property(shell, target, name?.toLowerCase());
  if (name === undefined || (node.isStatic && type === undefined)) {
    shell.record(concealed('code', 'a method whose name is computed'));
    return derived(target, undefined);
  }
  if (type === undefined) return callMethod(shell, target, name, args);
  const words = args.map((value) => joined([value]));
  if (/^isnullor/i.test(name) && type === 'string') return [{ text: TOKEN, kind: 'number' }];
  if (type === 'array') shell.changeCollections([]);
  const kind = yieldsData(type) ? 'data' : undefined;
  return run(shell, `[${type}]::${name}`, args.flat(), kind, (call) =>
    staticClaims(type, name.toLowerCase(), words, call),
  );
}

export function property(shell: PowerShell, target: PowerShellValue, name: string | undefined): PowerShellValue {
  if (name === 'startinfo') shell.record(secret('show', "a process's environment"));
  if (name === 'length' || name === 'count') return [{ text: TOKEN, kind: 'number' }];
  if (target.length === 0 || target.some(({ kind }) => kind !== 'file')) return derived(target);
  if (/^(fullname|path|pspath|providerpath)$/.test(name ?? ''))
    return target.map((item) => ({ ...item, kind: 'data' }));
  if (name === 'name') return target.map((item) => ({ ...item, text: baseName(item.text), kind: 'data' }));
  if (name === 'directoryname') return target.map((item) => ({ ...item, text: parentOf(item.text), kind: 'data' }));
  return derived(target, /^(basename|extension|\w+time(utc)?)$/.test(name ?? '') ? 'data' : undefined);
}

export function callMethod(
  shell: PowerShell,
  target: PowerShellValue,
  written: string,
  args: readonly PowerShellValue[],
): PowerShellValue {
  const name = written.toLowerCase();
  const block = args[0]?.[0]?.block;
  if (block && (name === 'foreach' || name === 'where')) {
    const output = pipeThrough(shell, block, target);
    return name === 'where' ? someOf(target) : output;
  }
  const called = name === 'invoke' && target.length === 1 ? target[0]?.block : undefined;
  if (called) return callBlock(shell, called, undefined, []);
  if (changesCollection(name) && isData(target)) {
    shell.changeCollections(args.flat());
    return derived([...target, ...args.flat()]);
  }
  const words = args.map((value) => joined([value]));
  const kind = isData(target) || /^(tostring|trim|split|substring|tolower|toupper)/.test(name) ? 'data' : undefined;
  return run(shell, `.${written}()`, [...target, ...args.flat()], kind, (call) =>
    methodClaims(name, target, isData(target), words, call),
  );
}

function run(
  shell: PowerShell,
  name: string,
  given: PowerShellValue,
  kind: 'data' | undefined,
  claims: (call: Call) => Claims,
): PowerShellValue {
  const callSites = shell.callSites(given.length > 0 ? toStream(derived(given)) : SILENCE);
  // .NET has a current folder of its own, which `cd` does not change.
  const [first] = callSites;
  const isElsewhere = first && name.startsWith('[io.') && callSites.every(({ cwd }) => cwd !== shell.origin.cwd);
  const outputs = (isElsewhere ? [...callSites, { ...first, cwd: shell.origin.cwd }] : callSites).map((callSite) => {
    const step = new Step(callSite, name);
    step.applyCall(claims);
    return fromStream(step.finish(), kind);
  });
  return oneOf(outputs);
}
