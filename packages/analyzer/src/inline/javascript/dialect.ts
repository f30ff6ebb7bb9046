import { read, use } from '../../claims.ts';
import { javascriptFiles } from '../../paths/node-modules.ts';
import { ANY, STAR, setOf } from '../../words/word.ts';
import { callValue } from '../evaluation/calls.ts';
import { claimImport } from '../evaluation/names.ts';
import type { InlineRun } from '../evaluation/run.ts';
import { DATA, LOOKUP, reference, text, textsOf, union } from '../evaluation/values.ts';
import * as basics from '../rules/basics.ts';
import { alias, decoder, displays, measures, pure, reflects, unclear } from '../rules/basics.ts';
import * as collections from '../rules/collections.ts';
import { FIRST, ITSELF } from '../rules/collections.ts';
import * as network from '../rules/network.ts';
import { joinPaths, parentOf, scriptPath } from '../rules/paths.ts';
import { evaluates } from '../rules/processes.ts';
import { action, computes, constant, type LanguageRules, type Modules, Table } from '../rules/table.ts';
import * as texts from '../rules/texts.ts';
import { nodeModules } from './modules.ts';
import { parseJavaScript } from './parse.ts';

const PURE = `assert buffer child_process crypto events fs http https module net os path perf_hooks process querystring
  readline stream string_decoder timers url util zlib AbortController AbortSignal Array ArrayBuffer BigInt Blob Boolean Buffer
  DataView Date Error Float32Array Float64Array Headers Infinity Int32Array Intl JSON Map Math NaN Object Promise RegExp
  Symbol TextDecoder TextEncoder URL URLSearchParams Uint8Array Uint32Array WeakMap clearInterval clearTimeout console
  decodeURI decodeURIComponent encodeURI encodeURIComponent btoa isFinite isNaN performance queueMicrotask setImmediate
  setInterval setTimeout structuredClone undefined`;

export function javascript(): LanguageRules {
  return {
    language: 'javascript',
    table: new Table(languageModules(), nodeModules()),
    constructorName: 'constructor',
    entriesAreMembers: true,
    onlyAsScript:
      /^if \((require\.main|import\.meta\.(main|url)|process\.argv\[1\]).*(\r?\n[ \t].*|\r?\n(?=\r?\n))*(\r?\n\}.*)?/m,
    parse: parseJavaScript,
    pure: setOf(PURE),
    locateModule,
  };
}

function locateModule(name: string, run: InlineRun): string | undefined {
  if (name === 'dotenv/config') run.claim((run.role.isSkimmed ? use : read)('.env'));
  if (/^(data|https?):/.test(name)) run.doubt(name);
  if (!/^(\.|\/|file:)/.test(name)) return name.replace(/^node:/, '').replaceAll('/', '.');
  const path = joinPaths([parentOf(scriptPath({ run })), name.replace(/^file:\/*/, '/')]);
  const file = javascriptFiles(path).find((each) => run.call.typeOf(each) === 'file') ?? path;
  if (file.endsWith('.json')) run.claim(read(file));
  else claimImport(run, file);
  return undefined;
}

function languageModules(): Modules {
  const decodesIfAsked = (position: number) =>
    computes((call) =>
      (textsOf(call.argument(position)).some((name) => /base64|hex/.test(name)) ? decoder : pure).apply(call),
    );
  return {
    '<global> globalThis': {
      require: basics.imports,
      eval: evaluates(),
      Function: evaluates(-1),
      fetch: network.fetches,
      'WebSocket EventSource': network.sends,
      'WebAssembly Worker XMLHttpRequest': unclear,
      'global globalThis self this': alias('globalThis'),
      process: alias('process'),
      arguments: reflects,
      atob: decoder,
      String: texts.converts,
      'Number parseInt parseFloat': basics.givesNumber,
      Set: collections.selects(FIRST),
      __filename: constant((call) => text(scriptPath(call))),
      __dirname: constant((call) => text(parentOf(scriptPath(call)))),
    },
    globalThis: {
      '[]': action((call) => (textsOf(FIRST(call)).some((each) => each === ANY) ? unclear.apply(call) : LOOKUP)),
      '[]=': unclear,
    },
    '<global>.require': { resolve: pure, main: constant(() => reference('module')) },
    '<global>.String': { 'fromCharCode fromCodePoint': decoder },
    '<global>.import.meta': {
      'url filename': constant((call) => text(scriptPath(call))),
      dirname: constant((call) => text(parentOf(scriptPath(call)))),
      env: basics.environment,
    },
    console: { '*': displays },
    Buffer: { from: decodesIfAsked(1) },
    zlib: { 'gunzipSync inflateSync brotliDecompressSync': decoder },
    Reflect: { '*': unclear },
    Array: { isArray: measures },
    Object: {
      keys: collections.entries(FIRST, 'keys'),
      values: collections.entries(FIRST, 'values'),
      entries: collections.entries(FIRST, 'both'),
      'assign defineProperty defineProperties setPrototypeOf': collections.alters,
      'getOwnPropertyDescriptor getOwnPropertyDescriptors': unclear,
    },
    '<text>': {
      // A folder's entry stands for its name.
      name: constant(({ subject }) => (textsOf(subject).some((each) => each === STAR) ? subject : DATA)),
      toString: texts.same,
      trim: texts.trims,
      split: texts.splits,
      replace: computes((call) => texts.replaced(call, false)),
      replaceAll: computes((call) => texts.replaced(call, true)),
    },
    '<collection>': {
      'push add': collections.adds,
      'forEach filter slice some every toSorted toReversed findIndex': collections.selects(ITSELF),
      'find findLast at': collections.selects(ITSELF, 'one'),
      map: collections.maps,
      flatMap: collections.mapsFlat,
      concat: collections.concatenates,
      join: collections.joins(ITSELF, (call) => call.argument(0) ?? text(',')),
      'includes indexOf has': measures,
      'length size': basics.data,
      '*': collections.rearranges,
    },
    '<any>': {
      // biome-ignore lint/suspicious/noThenProperty: a rule for promises, not a promise
      then: computes((call) =>
        union(
          callValue(call.place, FIRST(call), { values: [call.subject] }),
          callValue(call.place, call.argument(1) ?? [], { values: [DATA] }),
        ),
      ),
      'constructor AsyncFunction': evaluates(-1),
      'prototype __proto__ __lookupGetter__ __defineGetter__': reflects,
    },
  };
}
