import { DESTINATION_VARIABLES, type Facts, type SettingsFormat, type ToolSettings } from '@shellgate/analyzer';
import type { PushedCommits } from '@shellgate/protocol';
import type { Branches } from '@shellgate/protocol/git-branches';

const MOST_QUESTIONS = 128;

/** Its parsers are loaded when a command first needs them. */
let toolSettings: typeof import('./tool-settings.ts') | undefined;

/** What decides where one command's tools act, on this machine. None of it holds a credential. */
export class DestinationFacts implements Pick<Facts, 'variable' | 'toolSettings' | 'branches' | 'pushedCommits'> {
  private readonly answers = new Map<string, unknown>();

  constructor(
    private readonly variables: Readonly<Record<string, string>>,
    private readonly home: string,
    /** Takes the work that is too slow to do during a ruling. */
    private readonly later: (work: () => Promise<unknown>) => void,
  ) {}

  variable(name: string): string | undefined {
    return DESTINATION_VARIABLES.includes(name) ? (this.variables[name] ?? '') : undefined;
  }

  toolSettings(format: SettingsFormat, path: string): ToolSettings | undefined {
    if (toolSettings) return toolSettings.readToolSettings(format, path);
    return this.slowly(['parsers'], async () => {
      toolSettings = await import('./tool-settings.ts');
      return undefined;
    });
  }

  branches(folder: string): Branches | undefined {
    return this.slowly([folder], async () =>
      (await import('@shellgate/protocol/git-branches')).readBranches(folder, this.gitVariables()),
    );
  }

  pushedCommits(folder: string, source: string, known: string | undefined): PushedCommits | undefined {
    return this.slowly([folder, source, known], async () =>
      (await import('@shellgate/protocol/git-branches')).readPushedCommits(folder, source, known, this.gitVariables()),
    );
  }

  private gitVariables(): Record<string, string | undefined> {
    const { GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM, XDG_CONFIG_HOME } = this.variables;
    return { HOME: this.home, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_CONFIG_NOSYSTEM, XDG_CONFIG_HOME };
  }

  private slowly<Answer>(question: readonly unknown[], find: () => Promise<Answer>): Answer | undefined {
    const key = JSON.stringify(question);
    if (!this.answers.has(key) && this.answers.size < MOST_QUESTIONS) {
      this.answers.set(key, undefined);
      this.later(async () => this.answers.set(key, await find().catch(() => undefined)));
    }
    return this.answers.get(key) as Answer | undefined;
  }
}
