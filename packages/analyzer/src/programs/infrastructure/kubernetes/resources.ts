import {
  type Act,
  acts,
  attached,
  attachedText,
  type Call,
  type Claims,
  callService,
  harmless,
  hasMarker,
  hasWord,
  literal,
  read,
  type Spec,
  secret,
  subcommand,
  targetOf,
  unknown,
  valued,
  values,
  WORDS,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { doubtful, entrusted, fileOrUrl, picksEnvironment, queries } from '../remote.ts';

// How kubectl reads and changes a cluster's resources.

export const KUBECTL = callService('kubectl');

export const NAMES_SECRETS = /(^|[,/])secrets?($|[,./?])/i;

const SELECTION = {
  ...harmless(
    '-A -R --all --all-namespaces --ignore-not-found --recursive --show-managed-fields',
    '-l --field-selector --selector --template --timeout',
  ),
  '-f --filename -k --kustomize': fileOrUrl,
};

const OUTPUT = valued((format) => {
  const file = /-file=(.*)/.exec(format.text)?.[1];
  return file === undefined ? picksEnvironment(format) : read(withText(format, file));
});

export const READ_OPTIONS = {
  ...SELECTION,
  ...harmless(
    '-w --client --containers --list --namespaced --no-headers --short --show-events --show-kind --show-labels --watch --watch-only --output-watch-events',
    '-L --api-group --api-version --chunk-size --for --label-columns --revision --sort-by --subresource --types --verbs',
  ),
  '-o --output': OUTPUT,
};

export const reads = acts(queries, READ_OPTIONS);

const SECRETS = secret('show', "the cluster's secrets");
const PRINTING = {
  '-o --output --template': values('formats', OUTPUT),
  '-f --filename -k --kustomize': values('manifests', fileOrUrl),
};

/** The Secrets among the objects that a command prints. The plain table gives only their names. */
function printedSecrets(
  named: readonly Word[],
  manifests: readonly Word[],
  formats: readonly Word[],
  call: Call,
): Claims {
  if (formats.every((format) => /^(name|wide)$/.test(format.text))) return undefined;
  if (hasWord(named, NAMES_SECRETS)) return SECRETS;
  const kindInDoubt = named
    .slice(0, 1)
    .map((kind) => hasMarker(kind.text.split('/')[0] ?? '') && unknown('word', kind));
  return [
    kindInDoubt,
    manifests.map((manifest) => {
      const text = manifest.text === '-' ? literal(call.stdin) : call.readText(manifest);
      if (/\bkind["']?\s*:\s*["']?Secret\b/.test(text ?? '') || (!text && /secret/i.test(manifest.text)))
        return SECRETS;
      return text === undefined && call.typeOf(manifest) !== 'missing' && unknown('operand', manifest);
    }),
  ];
}

/** Kustomize makes Secrets of the files that a `secretGenerator` names, and prints them. */
export function generatedSecrets(folder: Word, call: Call): Claims {
  const texts = ['yaml', 'yml'].map((ending) => call.readText(`${folder.text}/kustomization.${ending}`));
  return texts.some((text) => text?.includes('secretGenerator')) && secret('show', 'the generated Secrets');
}

export const get = subcommand({
  options: { ...READ_OPTIONS, ...PRINTING, '--raw': values('paths', doubtful) },
  operands: WORDS,
  effects: ({ words, manifests, formats, paths }, call) => [
    KUBECTL,
    hasWord(paths, NAMES_SECRETS) && SECRETS,
    printedSecrets(words, manifests, formats, call),
  ],
});

/** `--dry-run` alone means `client`, and the last one given counts. */
export function isDryRun(given: readonly Word[]): boolean {
  return /^(|client|server|true)$/.test(given.at(-1)?.text ?? 'none');
}

const fromFile = valued((word) => read(withText(word, word.text.replace(/^[\w.-]+=/, ''))));

export function changing(act: Act): Spec {
  return subcommand({
    options: {
      ...SELECTION,
      ...harmless(
        '-i -t --delete-emptydir-data --force --ignore-daemonsets --local --now --overwrite --prune --rm --save-config --server-side --stdin --tty',
        '-p --env --field-manager --from --grace-period --image --labels --name --patch --port --replicas --restart --schedule --target-port --type',
      ),
      '--cascade --validate --wait': attachedText,
      ...PRINTING,
      '--from-literal': valued((word) => entrusted([word])),
      '--from-file --from-env-file': fromFile,
      '--dry-run': attached(values('dryRun')),
    },
    operands: WORDS,
    effects: ({ words, manifests, formats, dryRun }, call) =>
      isDryRun(dryRun)
        ? [KUBECTL, printedSecrets(words, manifests, formats, call)]
        : act(targetOf(words, call), call, words),
  });
}
