import { posix } from 'node:path';
import { WITHHELD } from '@shellgate/protocol/plain';
import { everywhere, LABELLED_SECRETS, PATHS, TEXT } from './rules.ts';
import type { Workspace } from './workspace.ts';

const SHORTEST_SECRET = 6;

/** Has the last word on a file that would be sent. `path` is absolute. */
export type Withhold = (path: string, text: string) => boolean;

export type Environment = Readonly<Record<string, string | undefined>>;

/** Decides what may leave the machine. It takes no notice of who asks. */
export class Sharing {
  private secrets: string[] | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly environment: Environment,
    private readonly withhold?: Withhold,
  ) {}

  /**
   * Code and manifests may be sent, and other text only if `mentions` names it. Code loses its secrets, and any other
   * file that holds one stays behind.
   */
  textOf(name: string, mentions: string, given?: string): string | undefined {
    const isCodeByName = PATHS.script.test(name) || PATHS.module.test(name);
    const isBare = PATHS.bare.test(name);
    const isManifest = PATHS.manifest.test(name);
    if (PATHS.secret.test(name) || !(isCodeByName || isBare || isManifest || PATHS.data.test(name))) return undefined;
    const text = given ?? this.workspace.read(name);
    if (text === undefined || TEXT.unsendable.test(text)) return undefined;

    // `$` is no part of a name in Python.
    const shared = this.withoutSecrets(text, name.endsWith('.py') ? WITHHELD.slice(1) : WITHHELD);
    if (!isCodeByName && !(isBare && text.startsWith('#!'))) {
      const isOneWord = !/\s/.test(text.trim());
      const isWanted = isManifest || (mentions.includes(posix.basename(name)) && !isOneWord);
      if (!isWanted || shared !== text || PATHS.secretUnlessCode.test(name)) return undefined;
    }
    return this.withhold?.(`${this.workspace.root}/${name}`, shared) ? undefined : shared;
  }

  withoutSecrets(text: string, mark = WITHHELD): string {
    this.secrets ??= this.knownSecrets();
    let rest = text;
    for (const pattern of LABELLED_SECRETS) rest = rest.replace(pattern, (_, label) => label + mark);
    for (const secret of this.secrets) rest = rest.replaceAll(secret, () => mark);
    return rest.replace(everywhere(TEXT.longWord), (word) => (TEXT.random.test(word) ? mark : word));
  }

  /** The values of secret variables, in this process and in the workspace's `.env` files. */
  private knownSecrets(): string[] {
    const files = this.workspace.namesIn('.')?.filter((name) => PATHS.variablesFile.test(name)) ?? [];
    const stored = files.flatMap((name) => [
      ...(this.workspace.read(name) ?? '').matchAll(everywhere(TEXT.assignment)),
    ]);
    return [
      ...Object.entries({ ...process.env, ...this.environment }).flatMap(([name, value = '']) =>
        TEXT.secretVariable.test(name) ? value : [],
      ),
      ...stored.flatMap(([, name = '', value = '']) =>
        TEXT.secretVariable.test(name) || TEXT.mixedValue.test(value) ? value : [],
      ),
    ]
      .filter((value) => value.length >= SHORTEST_SECRET && !value.startsWith('/'))
      .sort((a, b) => b.length - a.length);
  }
}
