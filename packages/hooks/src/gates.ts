import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isWithin } from '@shellgate/analyzer';
import { loadSettings } from '@shellgate/gate';
import { defaultStateFolder, digest, hostPath, policyFileOf, Resources } from '@shellgate/gate/internal';
import type { Settings } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import type { HostVariables } from './hosts/port.ts';
import type { Project } from './project.ts';
import { passableVariables } from './run/variables.ts';
import { Steps } from './steps.ts';

const IDLE_MS = 10 * 60_000;
const MOST_GATES = 16;
/** The host has its own limit on commands, and one in the background may run for hours. */
const MOST_RUNS = 256;
/** These differ between the calls of one session, and decide nothing about a gate. */
const PER_CALL =
  /^(_|(OLD)?PWD|SHLVL|TRACE\w+|AI_AGENT|SHELLGATE_(CALL|SHELL|STATE|NODE)|(CLAUDE|CODEX|COPILOT|CURSOR|GEMINI)(?!\w*API_KEY)\w*)$/;

/** The process that a call comes from. */
export interface CallerProcess {
  readonly variables: HostVariables;
  readonly folder: string;
}

/** The gate for one project, under one caller's variables and one version of the policy file. */
export interface ProjectGate {
  readonly key: string;
  readonly project: Project;
  readonly variables: HostVariables;
  readonly resources: Resources;
  readonly steps: Steps;
}

interface CachedGate {
  readonly gate: ProjectGate;
  readonly idle: NodeJS.Timeout;
  users: number;
}

/** Keeps each gate open while it is in use. All of them share the state folder. */
export class Gates {
  readonly stateFolder: string;
  readonly #open = new Map<string, CachedGate>();

  constructor(stateFolder: string) {
    this.stateFolder = stateFolder;
  }

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  /** With `key`, that very gate if it is still open. */
  async use<Result>(
    project: Project,
    origin: CallerProcess,
    work: (gate: ProjectGate) => Promise<Result>,
    key?: string,
  ): Promise<Result> {
    const entry = (key && this.#open.get(key)) || this.#entryFor(project, origin);
    entry.users++;
    try {
      return await work(entry.gate);
    } finally {
      entry.users--;
      entry.idle.refresh();
    }
  }

  /** Ends what their commands left running, too. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map((entry) => this.#drop(entry)));
  }

  settingsFor({ variables, folder }: CallerProcess, workspaces: string[] = []): Settings {
    const policyFile = this.#policyFileFor({ variables, folder });
    // A policy file that the agent can write may only tighten.
    const holder = workspaces.find((workspace) => policyFile && isWithin(hostPath(policyFile), workspace));
    const environment = { ...variables, SHELLGATE_HOME: variables.SHELLGATE_HOME && this.stateFolder };
    const loaded = loadSettings({ environment, policyFile, workspaces: holder ? [holder] : undefined });
    const home = loaded.home === defaultStateFolder() ? this.stateFolder : loaded.home;
    return { ...loaded, home, workspaces, watch: undefined };
  }

  #policyFileFor({ variables: { SHELLGATE_POLICY }, folder }: CallerProcess): string | undefined {
    const named = SHELLGATE_POLICY && resolve(folder, SHELLGATE_POLICY);
    return policyFileOf({ home: this.stateFolder, environment: { SHELLGATE_POLICY: named } });
  }

  #entryFor(project: Project, origin: CallerProcess): CachedGate {
    const { variables } = origin;
    const policyFile = this.#policyFileFor(origin);
    const stats = policyFile ? attempt(() => statSync(policyFile)) : undefined;
    const lasting = Object.keys(variables).flatMap((name) => (PER_CALL.test(name) ? [] : `${name}=${variables[name]}`));
    const key = digest(project, lasting.sort(), policyFile, stats?.ino, stats?.size, stats?.ctimeMs);
    const known = this.#open.get(key);
    if (known) return known;

    const settings = this.settingsFor(origin, project.workspaces);
    const passVariables = [...settings.execution.passVariables, ...Object.keys(passableVariables(variables))];
    const execution = { ...settings.execution, passVariables, promptPrefix: false, maxConcurrent: MOST_RUNS };
    const resources = new Resources({ ...settings, execution }, variables);
    const spare = this.#open.size >= MOST_GATES && [...this.#open.values()].find(isUnused);
    if (spare) void this.#drop(spare);
    const entry: CachedGate = {
      gate: { key, project, variables, resources, steps: new Steps(resources) },
      idle: setTimeout(() => (isUnused(entry) ? this.#drop(entry) : entry.idle.refresh()), IDLE_MS).unref(),
      users: 0,
    };
    this.#open.set(key, entry);
    return entry;
  }

  async #drop({ gate, idle }: CachedGate): Promise<void> {
    clearTimeout(idle);
    this.#open.delete(gate.key);
    await gate.resources.close().catch(() => undefined);
  }
}

function isUnused({ users, gate }: CachedGate): boolean {
  return users === 0 && !gate.resources.openedRunner?.sessions.list().length;
}
