import {
  ANY,
  type ArgumentType,
  afterDashes,
  always,
  type Claim,
  type Claims,
  callService,
  changeRemote,
  changeRepository,
  discard,
  exec,
  hasUnknown,
  hook,
  hostClaim,
  hostOf,
  inert,
  many,
  means,
  type Options,
  one,
  optional,
  prints,
  type Spec,
  secret,
  show,
  subcommand,
  TOKEN,
  text,
  unknown,
  valued,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { REF_NAME } from '../git/shared.ts';

const READS_ENVIRONMENT = /(?<![.\w"])env\b|\$ENV\b/;

/** A jq filter can print the environment, and says what kind of value comes out. */
export const jqFilter = valued((filter) => {
  const { text } = filter;
  if (READS_ENVIRONMENT.test(text)) return secret('show', 'the environment');
  if (hasUnknown(text)) return unknown('word', filter);
  const field = /^[\w.[\]]*\.(\w+)$/.exec(text)?.[1] ?? '';
  if (/^(number|databaseId|id|sha|oid|headRefOid|headSha)$/.test(field))
    return prints({ text: `${TOKEN}\n`, partial: true });
  return /^(headRefName|baseRefName|nameWithOwner|tagName|login)$/.test(field) && prints(`${REF_NAME}\n`);
});

/** `HOST/OWNER/REPO` and URLs lead away from the host that the tool is set up for. */
export function otherHost({ text }: Word): Claims {
  const namesHost = text.includes('://') || /^[^/.]*\.[^/]*\/[^/]+\/./.test(text);
  return namesHost && !/^(api\.)?git(hub|lab)\.com$/.test(hostOf(text).host) && hostClaim(text, 'read');
}

type ForgeAction = Parameters<typeof changeRemote>[0];

/** Makes the subcommands of a forge's command-line tool. */
export class Forge {
  readonly calls: Claim;

  constructor(
    service: string,
    private readonly readOptions: Options,
    private readonly changeOptions: Options,
  ) {
    this.calls = callService(service);
  }

  reads(options: Options = {}, also?: Claims): Spec {
    return subcommand({
      options: { ...this.readOptions, ...options },
      operands: { words: many(valued((word) => word.text.includes('://') && otherHost(word))) },
      effects: () => [also, this.calls],
    });
  }

  changes(action: ForgeAction, options: Options = {}, operand: ArgumentType = text): Spec {
    return subcommand({
      options: { ...this.changeOptions, ...options },
      operands: { words: many(operand) },
      effects: ({ words }, call) => [
        changeRemote(action, [call.name, ...words.slice(0, 1).map(show)].join(' ')),
        this.calls,
      ],
    });
  }

  /** `checkout`, `clone` and the like, which fetch into the local repository. */
  checksOut(): Spec {
    return always([this.calls, hook('post-checkout'), changeRepository()], {
      '--detach --recurse-submodules': inert,
      '-b --branch': text,
      '-f --force': means(discard('commits')),
    });
  }

  clones(): Spec {
    return subcommand({
      operands: { repository: one(), folder: optional(), gitOptions: afterDashes() },
      effects: ({ repository, folder, gitOptions }) => [
        this.calls,
        exec([
          'git',
          'clone',
          ...gitOptions,
          withText(repository, repository.text.includes(':') ? repository.text : `https://${ANY}/${repository.text}`),
          ...(folder ? [folder] : []),
        ]),
      ],
    });
  }
}
