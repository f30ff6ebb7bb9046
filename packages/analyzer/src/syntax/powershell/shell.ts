import { type Claims, concealed, secret } from '../../claims.ts';
import type { CallSite } from '../../machine/trace.ts';
import type { Stream } from '../../words/stream.ts';
import { taintOf } from '../../words/taint.ts';
import { ANY, setOf, TOKEN } from '../../words/word.ts';
import { WindowsShell } from '../session.ts';
import type { Block } from './tree.ts';
import { derived, joined, type PowerShellValue } from './values.ts';

/** An assignment to one of these fails, and the script goes on with the old value. */
const READ_ONLY = setOf('home pid host null true false error pshome psversiontable executioncontext iswindows');
const CHANGES_EVERY_COMMAND = setOf('psdefaultparametervalues ofs psnativecommandargumentpassing');
const SCOPE = /^(global|script|local|private|using|variable):/;

/** One PowerShell process. Its own variables are kept beside the environment's, under their names in lower case. */
export class PowerShell extends WindowsShell {
  readonly functions = new Map<string, Block[]>();
  /** Script blocks that were made, and are not known to have been run. */
  readonly unrun = new Set<Block>();
  readonly running = new Set<Block>();
  private readonly collections = new Set<string>();
  /** The first part of the present pipeline that runs beside its later ones. */
  pipelineStart: number | undefined;

  override callSites(stdin?: Stream): CallSite[] {
    return super.callSites(stdin).map((callSite) => ({ ...callSite, pipelineStart: this.pipelineStart }));
  }

  variable(written: string): PowerShellValue {
    const name = written
      .toLowerCase()
      .replace(SCOPE, '')
      .replace(/^psitem$/, '_');
    if (name.startsWith('env:')) return [{ ...this.environment(name.slice(4)), source: `$${written}`, kind: 'data' }];
    if (name.includes(':')) this.record(blindSpot(written));
    return this.state.get(name)?.elements ?? this.automatic(name) ?? [{ text: ANY, source: `$${written}` }];
  }

  private automatic(name: string): PowerShellValue | undefined {
    const { home } = this.origin.trace.context;
    if (name === 'null') return [];
    if (name === 'home') return [{ text: home, kind: 'data' }];
    if (name === 'profile') return [{ text: `${home}/Documents/PowerShell/profile.ps1`, kind: 'data' }];
    if (name === 'pwd') return this.state.cwds.map((text) => ({ text, kind: 'file' }));
    return /^(true|false|pid|lastexitcode|\?)$/.test(name) ? [{ text: TOKEN, kind: 'number' }] : undefined;
  }

  assign(written: string, value: PowerShellValue): void {
    const name = written.toLowerCase().replace(SCOPE, '');
    if (name.startsWith('env:')) this.setEnvironment(name.slice(4), joined([value]));
    else if (/[^\p{L}\p{Nd}_]/u.test(name) || CHANGES_EVERY_COMMAND.has(name)) this.record(blindSpot(written));
    else if (!READ_ONLY.has(name)) {
      // A variable of a named scope may be hidden by a nearer one.
      const stored = name === written.toLowerCase() ? value : derived(value);
      this.state.set(name, { elements: stored });
      if (stored.length !== 1 || stored[0]?.isListed) this.collections.add(name);
    }
  }

  /** Some collection was changed in place, and any variable may hold that same collection. */
  changeCollections(added: PowerShellValue): void {
    const taint = taintOf(added);
    if (taint?.secret) this.record(secret('show', taint.secret));
    for (const name of this.collections) this.assign(name, derived([...this.variable(name), ...added]));
    this.collections.clear();
  }

  /** Runs code with variables of its own, such as `$_`. */
  withVariables<Result>(variables: Readonly<Record<string, PowerShellValue>>, run: () => Result): Result {
    const before = Object.keys(variables).map((name) => [name, this.state.get(name)] as const);
    for (const [name, value] of Object.entries(variables)) this.assign(name, value);
    const result = run();
    for (const [name, binding] of before) this.state.set(name, binding);
    return result;
  }
}

function blindSpot(variable: string): Claims {
  return concealed('blind-spot', `$${variable}`);
}
