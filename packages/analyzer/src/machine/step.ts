import type { Effect } from '@shellgate/protocol';
import { MAX_NESTING } from '@shellgate/protocol/plain';
import type { Part, Skimmed } from '../analysis.ts';
import {
  type Claim,
  type Claims,
  type CodeClaim,
  concealed,
  type ExecOptions,
  type FileClaim,
  unknown,
} from '../claims.ts';
import { followDestinations } from '../destinations/index.ts';
import { mismatch } from '../platform/mismatch.ts';
import { parseArguments } from '../spec/parse-arguments.ts';
import type { Call, Program } from '../spec/spec.ts';
import { concat, SILENCE, type Stream, someLines, TERMINAL, UNKNOWN_TEXT } from '../words/stream.ts';
import { mergeTaint, type Taint, taintOf } from '../words/taint.ts';
import { ANY, show, showMarkers, textOf, type Word } from '../words/word.ts';
import { commandsAmong, globsThatMatchOptions, secretsNamed } from './arguments.ts';
import { claimsOfCall } from './call.ts';
import { commitClaims, stage } from './commits.ts';
import { entryPointClaims, hookScriptClaims } from './entry-points.ts';
import { hiddenSecret, sharedMeaning } from './environment.ts';
import { fileEffects } from './file-effects.ts';
import { findProgram } from './find-program.ts';
import { KEEP_QUIET, leaks, taintFrom } from './flow.ts';
import { gitSettingsClaims } from './git-settings.ts';
import { noteCall, noteCredential, noteVariable } from './given-secrets.ts';
import { locate } from './locate.ts';
import { lostContent } from './lost-content.ts';
import { scriptClaims, textsOf } from './scripts.ts';
import { shareClaims } from './shares.ts';
import { type CallSite, TooComplex } from './trace.ts';
import { transferClaims } from './transfers.ts';
import { reachesInterpreter, unclearCode } from './unclear-code.ts';
import { verbClaims } from './verbs.ts';

/** Analyses one command whose words are expanded, and returns what it prints. */
export function invoke(words: readonly Word[], callSite: CallSite): Stream {
  const first = words[0];
  if (!first) return SILENCE;
  const args = words.slice(1);
  const { name, spec, claims } = findProgram(first, args, callSite);
  const parsed = spec && parseArguments(spec, args);
  const step = new Step(callSite, name, parsed?.subcommand, args, parsed?.operands);
  noteCall(name, args, callSite);
  step.apply(claims);
  if (!spec) step.apply(entryPointClaims(name, args, callSite));
  step.apply(mismatch(first.source?.startsWith('$env:') ? first.source : first.text, args, callSite));
  if (parsed) {
    if (!spec.harmlessOptions) step.apply(globsThatMatchOptions(args, callSite));
    step.apply(parsed.claims);
    step.applyCall(parsed.effects);
    if (spec.startup && !step.effects.some(runsCode)) step.applyCall(spec.startup);
  }
  step.apply(verbClaims(name, spec, args, step.effects));
  step.receiveVariables(spec, callSite);
  step.followDestinations(spec);
  return step.finish();
}

const runsCode = ({ kind }: Effect): boolean => kind === 'run' || kind === 'install';

/** Records claims that belong to no program, such as a redirection's. */
export function record(claims: Claims, callSite: CallSite, words: readonly Word[] = []): Stream {
  const step = new Step(callSite, '', '', words);
  step.apply(claims);
  return step.finish();
}

/** Turns the claims about one command into its effects, and follows its data. */
export class Step {
  readonly effects: Effect[] = [];
  private readonly part: Part;
  private readonly index: number;
  private readonly written: string[] = [];
  /** Of everything that the command has been given or has read. */
  private taint: Taint | undefined;
  private output: Stream | undefined;

  constructor(
    private callSite: CallSite,
    private readonly program: string,
    private readonly subcommand = '',
    private readonly args: readonly Word[] = [],
    operands?: readonly Word[],
  ) {
    if (callSite.depth > MAX_NESTING) throw new TooComplex();
    callSite.trace.spend(1 + args.length / 8);
    const { span, skimmed } = callSite;
    const suspected = callSite.suspected || skimmed !== undefined;
    this.index = callSite.trace.partCount;
    this.part = {
      program,
      subcommand,
      args: args.map(show),
      operands: operands?.map(show),
      span,
      suspected,
      skimmed,
      effects: this.effects,
    };
    callSite.trace.add(this.part);
    this.taint = mergeTaint(callSite.stdin.taint, taintOf(args));
  }

  apply(claims: Claims): void {
    if (!claims) return;
    if (!Array.isArray(claims)) this.applyOne(claims as Claim);
    else for (const each of claims) if (each) this.apply(each);
  }

  applyCall(effects: ((call: Call) => Claims) | undefined): void {
    if (effects) this.apply(claimsOfCall(effects, this.callSite, this.program, this.subcommand));
  }

  receiveVariables(spec: Program | undefined, callSite: CallSite): void {
    if (callSite.on === undefined)
      this.apply(callSite.trace.variables.give(this.program, spec, this.effects, callSite));
  }

  followDestinations(spec: Program | undefined): void {
    const { part, index, effects, args, callSite } = this;
    followDestinations({ part, index, effects, spec, args, callSite });
  }

  finish(): Stream {
    if (this.taint) {
      const showsWords = this.callSite.trace.printsCommands || !KEEP_QUIET.has(this.program);
      for (const leak of leaks(this.effects, this.taint, showsWords ? this.args : [])) this.add(leak);
      for (const path of this.written) this.callSite.trace.files.taint(path, this.taint);
    }
    const isUnsure = this.output !== undefined && this.args.some(({ maybeEmpty }) => maybeEmpty);
    const output = isUnsure ? someLines(this.output ?? SILENCE) : (this.output ?? UNKNOWN_TEXT);
    return this.taint ? { ...output, taint: mergeTaint(output.taint, this.taint) } : output;
  }

  private applyOne(claim: Claim): void {
    const { callSite } = this;
    switch (claim.claim) {
      case 'effect':
        this.add(claim.effect);
        break;
      case 'file':
        this.touch(claim);
        break;
      case 'transfer':
        this.apply(transferClaims(claim, callSite));
        break;
      case 'command':
        this.print(invoke(claim.words, this.inner(claim.around)));
        break;
      case 'code':
        this.runCode(claim);
        break;
      case 'script':
        this.apply(scriptClaims(claim, callSite));
        break;
      case 'skim':
        this.skim(claim.claims, claim.as);
        break;
      case 'hook':
        if (callSite.on === undefined && callSite.trace.facts.hasGitHook(callSite.cwd, claim.name)) {
          this.add({ kind: 'run', origin: 'hook', name: `${claim.name} hook`, path: callSite.cwd, match: 'exact' });
          this.apply(hookScriptClaims(claim.name, callSite));
        }
        break;
      case 'git-settings':
        this.apply(gitSettingsClaims(callSite));
        break;
      case 'stage':
        stage(claim, callSite);
        break;
      case 'commit':
        this.apply(commitClaims(callSite));
        break;
      case 'passes':
        this.apply(secretsNamed(claim.words, callSite));
        if (claim.mayRun && !callSite.suspected)
          record(commandsAmong(claim.words, callSite), { ...callSite, suspected: true });
        break;
      case 'variable':
        noteVariable(claim.name, claim.value, callSite.trace);
        this.setVariable(claim.name, claim.value);
        break;
      case 'directory':
        this.callSite = { ...callSite, cwd: locate(claim.path.text, callSite) };
        break;
      case 'prints':
        this.print(claim.stream);
        break;
      case 'traces':
        callSite.trace.printsCommands = claim.isOn;
        break;
      case 'credential':
        noteCredential(claim.value, this.args, callSite.trace);
        break;
      case 'decodes':
        this.taint = mergeTaint(this.taint, { decoded: this.program });
    }
  }

  private add(effect: Effect): void {
    this.effects.push(this.callSite.on === undefined ? effect : { ...effect, on: this.callSite.on });
    this.taint = mergeTaint(this.taint, taintFrom(effect, this.program));
  }

  private setVariable(name: string, value: Word): void {
    const { callSite } = this;
    const meaning = sharedMeaning(name, value, callSite.trace);
    this.apply([hiddenSecret(name, value), meaning]);
    if (meaning !== undefined) return;
    callSite.trace.variables.set(name, this.effects, callSite);
    this.callSite = { ...callSite, env: (asked) => (asked === name ? value : callSite.env(asked)) };
  }

  /** What a test or a library starts is part of it. */
  private skim(claims: Claims, as: Skimmed): void {
    const outer = this.callSite.skimmed;
    const callSite = { ...this.callSite, skimmed: outer === 'test' || as === 'script' ? (outer ?? as) : as };
    if (callSite.trace.skim(() => record(claims, callSite))) return;
    record(concealed('too-complex', "the project's code"), { ...callSite, depth: 0 });
  }

  private print(stream: Stream): void {
    this.output = concat(this.output ?? SILENCE, stream);
    this.taint = mergeTaint(this.taint, stream.taint);
  }

  private touch(claim: FileClaim): void {
    const { action, content, folder } = claim;
    const { files } = this.callSite.trace;
    const path = locate(claim.path.text, this.callSite, action.kind !== 'delete' && !claim.isLink);
    const effects = fileEffects(claim, path, this.callSite);
    for (const effect of effects) this.add(effect);
    this.apply(shareClaims(path, this.callSite.trace.context));
    if (action.kind === 'read' && (action.access === 'content' || action.access === 'search')) {
      this.taint = mergeTaint(this.taint, files.taintOf(showMarkers(path)));
    }
    if ((action.kind === 'delete' && !action.by) || action.kind === 'discard') files.delete();
    if (action.kind !== 'write' || effects.length === 0 || this.callSite.on !== undefined) return;
    this.apply(lostContent(claim, path, this.callSite));
    if (folder) files.makeFolder(path);
    else if (action.change === 'content' || action.change === 'create')
      files.write(path, content, claim.append ?? false);
    if (folder === 'new') files.fresh.push(path);
    this.taint = mergeTaint(this.taint, content?.taint);
    // At once, as inline code may run the file before its own step ends.
    if (content?.taint && !claim.recursive) files.taint(showMarkers(path), content.taint);
    // A fetched tree is not marked, or nothing in a workspace could be run after a `git pull`.
    if (action.change === 'content' && (!claim.recursive || this.taint?.secret)) this.written.push(showMarkers(path));
  }

  private inner({ directory, env, stdin, on, projectTools }: ExecOptions): CallSite {
    const outer = this.callSite;
    for (const [name, value] of Object.entries(env ?? {})) this.applyOne({ claim: 'variable', name, value });
    const callSite: CallSite = {
      ...outer,
      depth: outer.depth + 1,
      cwd: on === undefined ? outer.cwd : ANY,
      stdin: stdin ?? outer.stdin,
      env: env ? (name) => (Object.hasOwn(env, name) && env[name]) || outer.env(name) : outer.env,
      on: on ?? outer.on,
      projectTools: projectTools ?? outer.projectTools,
    };
    if (directory === undefined) return callSite;
    return { ...callSite, cwd: locate(textOf(directory), callSite) };
  }

  private runCode({ language, source, args, around, uses }: CodeClaim): void {
    this.apply(reachesInterpreter(source));
    const { shells, inspectors } = this.callSite.trace.knowledge;
    const callSite = {
      ...this.inner(around),
      language,
      ...(source === this.callSite.stdin && { stdin: UNKNOWN_TEXT }),
    };
    const texts = textsOf(source, this.callSite);
    if (source === TERMINAL || texts.length === 0)
      this.apply(unknown('code', source.file ?? `the input of ${this.program}`));
    for (const version of source === TERMINAL ? [] : texts) {
      const { text } = version;
      const [shell, inspect] = [shells[language], inspectors[language]];
      this.apply(unclearCode(source, version, shell !== undefined));
      if (text === ANY) continue;
      callSite.trace.spend(text.length / 64);
      if (shell) this.print(shell(text, callSite, args));
      else if (inspect)
        this.print(
          this.inspectCode(
            (call) => inspect(text, args, call, { uses, isSkimmed: callSite.skimmed !== undefined }),
            callSite,
            args[0],
          ),
        );
      else this.apply(unknown('code', text));
    }
  }

  /** A step of its own, so that the code's folder and input are not the interpreter's. */
  private inspectCode(describe: (call: Call) => Claims, callSite: CallSite, file: Word | undefined): Stream {
    const step = new Step(callSite, this.program || show(file ?? ''));
    step.applyCall(describe);
    return step.finish();
  }
}
