import { type Word, withText } from '../words/word.ts';

// A spec types the options that it lists as `secretText`. These are the places of secrets in commands whose options
// are not listed, because they ask a person whatever their options are, or because they have no spec.

/** Its options that take a secret. `+N` is the Nth operand after the subcommand, which comes first in the list. */
const PLACES: Readonly<Record<string, string>> = {
  'docker podman nerdctl buildah skopeo helm oras crane az oc cf': 'login -p',
  'twine poetry uv': '-p',
  'sqlcmd bcp isql mosquitto_pub mosquitto_sub zip unzip ipmitool': '-P',
  'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd security': '-w',
  '7z 7za 7zz rar unrar cqlsh cypher-shell iredis': '-p',
  keytool: '-storepass -keypass -srcstorepass -deststorepass',
  openssl: '-k -pass -passin -passout -password -hmac',
  'gh glab': 'secret -b --body',
  'dotnet nuget': 'push -k -ApiKey',
  'cargo vault bao wandb': 'login +1',
  ngrok: 'add-authtoken +1',
  'redis-cli valkey-cli': 'auth +1 +2',
  rabbitmqctl: 'add_user +2',
  mysqladmin: 'password +1',
  kubectl: 'secret --from-literal',
};

let byProgram: Map<string, string[]> | undefined;

/** The words, or the joined-on values, that stand in a secret's place. */
export function wordsInSecretPlaces(program: string, args: readonly Word[]): Word[] {
  byProgram ??= new Map(
    Object.entries(PLACES).flatMap(([names, places]) => names.split(' ').map((name) => [name, places.split(' ')])),
  );
  const places = byProgram.get(program.toLowerCase());
  if (!places) return [];
  const subcommand = places.find((place) => /^\w/.test(place));
  const start = subcommand ? args.findIndex(({ text }) => text.toLowerCase() === subcommand) + 1 : 0;
  if (subcommand && start === 0) return [];
  const rest = args.slice(start);
  const operands = rest.filter(({ text }, index) => !text.startsWith('-') && !rest[index - 1]?.text.startsWith('-'));
  return places.flatMap((place) => {
    if (place.startsWith('+')) return operands[Number(place) - 1] ?? [];
    return rest.flatMap((word, index) => {
      if (!place.startsWith('-') || !word.text.startsWith(place)) return [];
      const joined = word.text.slice(place.length);
      if (joined === '') return rest[index + 1] ?? [];
      const isJoined = joined.startsWith('=') || (place.length === 2 && program !== 'openssl');
      return isJoined ? withText(word, joined.replace(/^=([\w.-]+=(?!=|$))?/, '')) : [];
    });
  });
}
