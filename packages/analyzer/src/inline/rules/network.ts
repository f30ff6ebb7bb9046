import { changeRemote, network } from '../../claims.ts';
import { hostClaim, hostOf } from '../../words/urls.ts';
import { ANY } from '../../words/word.ts';
import { callLibrary, callUnknown } from '../evaluation/calls.ts';
import { load } from '../evaluation/containers.ts';
import { reveals } from '../evaluation/secrets.ts';
import { type Atom, anyOf, DATA, reference, text, textOfAtom, textsOf, type Value } from '../evaluation/values.ts';
import { readFiles, writeFiles } from './files.ts';
import type { Invocation } from './invocation.ts';
import { action, computes, type InlineRule } from './table.ts';

type NetworkAccess = 'read' | 'send';

const REQUEST = '<request>';

function contact(call: Invocation, addresses: Value | undefined, access: NetworkAccess): Value {
  const { run } = call;
  callUnknown(run, call.args);
  reveals(run, addresses?.filter(({ kind }) => kind === 'text') ?? []);
  for (const address of (addresses?.length ? addresses : DATA).flatMap((atom) => addressesIn(call, atom))) {
    if (/^file:/i.test(address))
      readFiles(call, text(address.includes('%') ? ANY : address.replace(/^file:(\/\/[^/]*)?/i, '')));
    else {
      const { host } = hostOf(address);
      run.claim(hostClaim(address, access));
      run.absorb({ download: host === '*' ? run.call.program : host });
    }
  }
  return DATA;
}

/** From a URL, a prepared request, a `(host, port)` pair or an object of options. */
function addressesIn({ run }: Invocation, atom: Atom): string[] {
  if (atom.kind === 'reference' && atom.name === REQUEST && atom.subject) return [textOfAtom(atom.subject)];
  if (atom.kind !== 'container') return [atom.kind === 'plain' ? ANY : textOfAtom(atom)];
  return textsOf(['0', 'url', 'host', 'hostname'].flatMap((name) => load(run, atom, name)));
}

function accessOf(call: Invocation, method = call.option('method')): NetworkAccess {
  const onlyReads = method === undefined || textsOf(method).every((name) => /^(GET|HEAD|OPTIONS)$/i.test(name));
  const hasUnknownOptions =
    call.argument(1)?.some(({ kind }) => kind === 'unknown') && call.run.dialect.entriesAreMembers;
  return onlyReads && !hasUnknownOptions && !call.isSet('data json files body content') ? 'read' : 'send';
}

export const fetches: InlineRule = action((call) => contact(call, call.argument(0, 'url host'), accessOf(call)));
export const sends: InlineRule = action((call) => contact(call, call.argument(0, 'url host address'), 'send'));
export const requests: InlineRule = action((call) =>
  contact(call, call.argument(1, 'url'), accessOf(call, call.argument(0, 'method') ?? DATA)),
);

/** urllib takes a body as the second argument. */
const urllibAccess = (call: Invocation): NetworkAccess => (call.argument(1) ? 'send' : accessOf(call));

export const opensUrl: InlineRule = action((call) =>
  contact(call, call.argument(0, 'url fullurl'), urllibAccess(call)),
);

export const preparesRequest: InlineRule = computes((call) => {
  const urls = anyOf(textsOf(call.argument(0, 'url')));
  contact(call, urls, urllibAccess(call));
  return urls.flatMap((url) => reference(REQUEST, url));
});

export const downloads: InlineRule = action((call) => {
  contact(call, call.argument(0, 'url'), 'read');
  const file = call.argument(1, 'filename');
  return file && writeFiles(call, file, undefined);
});

/** Node's `connect(port, host)`. */
export const connects: InlineRule = action((call) => {
  const isPort = call.argument(0)?.every(({ kind }) => kind === 'plain');
  const host = call.argument(1)?.filter(({ kind }) => kind !== 'closure');
  return contact(call, isPort ? (host?.length ? host : text('localhost')) : call.argument(0), 'send');
});

export function listens(position: number): InlineRule {
  return action((call) => {
    callUnknown(call.run, call.args);
    const addresses = (call.argument(position) ?? DATA).flatMap((atom) => addressesIn(call, atom));
    const isLocal = addresses.every((address) => /^(localhost|127\.0\.0\.1|::1)$/.test(address));
    call.run.claim(network(isLocal ? 'loopback' : '*', 'listen'));
    return DATA;
  });
}

/** A client of some service, whose calls are not told apart. */
export const usesService: InlineRule = action((call) => {
  call.run.doubt(call.name.replace(/\.\*$/, ''));
  return contact(call, DATA, 'read');
});

/** A method whose name, in a well-known SDK, says what it does to a service. */
export function changesService(change: Parameters<typeof changeRemote>[0]): InlineRule {
  return computes(({ run, name, args }) => {
    run.claim(changeRemote(change, name));
    return callLibrary(run, args);
  });
}
