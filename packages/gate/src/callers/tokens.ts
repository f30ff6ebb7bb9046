import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Caller, GateError, invalidInput, parseInput } from '@shellgate/protocol';
import { noteAction } from '../audit/actions.ts';
import type { Tokens } from '../port.ts';
import type { Resources } from '../resources.ts';
import { keys } from '../storage/keys.ts';
import { readSecretFile, writeSecretFile } from '../support/secret-file.ts';
import { OWNER } from './actor.ts';
import { Guesses } from './guesses.ts';

/** Only `agent` has several tokens: each replica generates one. */
interface TokenHolder {
  readonly caller: Caller;
  readonly hashes: readonly string[];
}

const DEFAULTS = ['agent', 'approver'] as const;
const isDefault = (name: string): name is (typeof DEFAULTS)[number] => DEFAULTS.some((known) => known === name);
const defaultCaller = (name: (typeof DEFAULTS)[number]): Caller => ({ name, role: name });

/** Tokens are random and long, so a fast hash is enough. Callers are found by comparing hashes in constant time. */
export function createTokens(resources: Resources): Tokens {
  const { settings, store, lists } = resources;
  const { tokens: given } = settings;
  if (given.agent && given.agent === given.approver) {
    throw invalidInput('SHELLGATE_APPROVER_TOKEN', 'must differ from SHELLGATE_AGENT_TOKEN, or an agent could approve');
  }
  const agentFile = join(settings.home, 'agent-token');
  const configured = DEFAULTS.flatMap((name) => (given[name] ? holderOf(defaultCaller(name), given[name]) : []));
  const guesses = new Guesses([given.agent, given.approver]);
  const isConfigured = (name: string) => isDefault(name) && given[name] !== undefined;

  async function authenticate(token: string): Promise<Caller | undefined> {
    const presented = Buffer.from(hashOf(token));
    const holds = ({ hashes }: TokenHolder) => hashes.some((known) => timingSafeEqual(Buffer.from(known), presented));
    const found = configured.find(holds);
    await guesses.check(token, found !== undefined);
    if (found) return found.caller;
    const { items, failure } = await lists.list<TokenHolder>(keys.caller());
    const stored = items.find((holder) => holds(holder) && !isConfigured(holder.caller.name));
    if (stored || !failure) return stored?.caller;
    const local = given.agent ? undefined : readSecretFile(agentFile);
    if (local && holds(holderOf(defaultCaller('agent'), local))) return defaultCaller('agent');
    throw failure;
  }

  async function find(name: string): Promise<{ text: string | null; holder?: TokenHolder }> {
    const text = await store.get(keys.caller(name));
    return text === undefined ? { text: null } : { text, holder: JSON.parse(text) };
  }

  /** Gives nothing if the caller's entry is no longer `expected`. */
  async function issue(caller: Caller, expected: string | null, kept: readonly string[] = []) {
    const token = `shellgate_${randomBytes(32).toString('base64url')}`;
    const value = JSON.stringify({ caller, hashes: [...kept, hashOf(token)] } satisfies TokenHolder);
    if (!(await lists.commit([{ key: keys.caller(caller.name), expected, value }]))) return undefined;
    await noteAction(resources, { action: 'token.created', by: OWNER.name, target: `${caller.name} (${caller.role})` });
    const replacesOld = expected !== null && kept.length === 0;
    if (replacesOld) await lists.confirm({ key: keys.caller(caller.name), value });
    return caller.name === 'agent' ? writeSecretFile(agentFile, token) : token;
  }

  async function changeable(name: string): Promise<{ text: string | null; holder: TokenHolder }> {
    if (isConfigured(name)) {
      throw new GateError('conflict', `That token is set by SHELLGATE_${name.toUpperCase()}_TOKEN. Change it there`);
    }
    const { text, holder } = await find(parseInput(Caller.shape.name, name, 'name'));
    if (holder) return { text, holder };
    // A revocation that was not confirmed is repeated, and ends here.
    await lists.confirm({ key: keys.caller(name), value: null });
    throw new GateError('not-found', `No token is named ${name}`);
  }

  async function rotate(name: string): Promise<string> {
    const { text, holder } = await changeable(name);
    return (await issue(holder.caller, text)) ?? rotate(name);
  }

  async function agentToken(): Promise<string> {
    const kept = readSecretFile(agentFile);
    const { text, holder } = await find('agent');
    if (kept && holder?.hashes.includes(hashOf(kept))) return kept;
    return (await issue(defaultCaller('agent'), text, holder?.hashes)) ?? agentToken();
  }

  async function ensureDefaults(): ReturnType<Tokens['ensureDefaults']> {
    try {
      const agent = given.agent ?? (await agentToken());
      const needsApprover = !given.approver && !(await find('approver')).holder;
      return { agent, newApprover: needsApprover ? await issue(defaultCaller('approver'), null) : undefined };
    } catch (error) {
      // A restart while the store is down must still bring /evaluate back.
      const agent = given.agent ?? readSecretFile(agentFile);
      if (agent && error instanceof GateError) return { agent };
      throw error;
    }
  }

  return {
    authenticate,
    rotate,
    ensureDefaults,
    async create(input) {
      const caller = parseInput(Caller, input, 'caller');
      if (isDefault(caller.name)) throw invalidInput('name', `${caller.name} is kept for the default token`);
      const token = await issue(caller, null);
      if (!token) throw new GateError('conflict', `A token named ${caller.name} already exists`);
      return token;
    },
    async list() {
      const stored = (await store.list(keys.caller())).map(([, text]): TokenHolder => JSON.parse(text));
      return [...configured, ...stored.filter(({ caller }) => !isConfigured(caller.name))].map(({ caller }) => caller);
    },
    async revoke(name) {
      await changeable(name);
      if (name === 'agent') rmSync(agentFile, { force: true });
      await lists.commit([{ key: keys.caller(name), value: null }]);
      await noteAction(resources, { action: 'token.revoked', by: OWNER.name, target: name });
      await lists.confirm({ key: keys.caller(name), value: null });
    },
  };
}

function holderOf(caller: Caller, token: string): TokenHolder {
  return { caller, hashes: [hashOf(token)] };
}

function hashOf(token: string): string {
  return hash('sha256', token);
}
