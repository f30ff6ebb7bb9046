import type { SecretSpan } from './span.ts';

type TokenPattern = readonly [prefix: RegExp, rest: RegExp];

/** Prefixes that no ordinary text holds, so that they count in the middle of a word too. */
const DISTINCT: readonly TokenPattern[] = [
  [/gh[pousr]_/, /[A-Za-z0-9]{30,}/], // GitHub
  [/github_pat_/, /\w{30,}/],
  [/gl(?:pat|ptt|rtr?|dt|oas|cbt|ft|imt|agent|soat|ffct|wt)-/, /[\w-]{20,}(?:\.\w\w\.[a-z0-9]{9})?/], // GitLab
  [/GOCSPX-/, /[\w-]{24,}/], // Google
  [/sk-(?:ant|proj|svcacct)-/, /[\w-]{20,}/], // Anthropic, OpenAI
  [/whsec_/, /[A-Za-z0-9+/=]{24,}/], // webhook signing keys
  [/shellgate_/, /[\w-]{43}/], // our own tokens
  [/xox[abeprs]-/, /\d[A-Za-z0-9-]{10,}/], // Slack
  [/pypi-Ag/, /[\w-]{40,}/],
  [/dckr_[po]at_/, /[\w-]{24,}/], // Docker Hub
  [/do[opr]_v1_/, /[a-f0-9]{64}/], // DigitalOcean
  [/AGE-SECRET-KEY-1/, /[A-Z0-9]{58}/],
  [/sntry[su]_/, /[\w+/=]{40,}/], // Sentry
  [/sb_secret_/, /[\w-]{20,}/], // Supabase
  [/tskey-/, /[a-z]{3,8}-[A-Za-z0-9]{6,32}-[A-Za-z0-9]{16,}/], // Tailscale
  [/shp(?:at|ca|pa|ss)_/, /[a-f0-9]{32}/], // Shopify
  [/glsa_/, /\w{32,}/], // Grafana
  [/pscale_(?:tkn|pw|oauth)_/, /[\w-]{32,}/], // PlanetScale
];

/** Prefixes that count only at the start of a word. */
const SHORT: readonly TokenPattern[] = [
  [/A[KS]IA/, /[A-Z0-9]{16}(?![A-Za-z0-9])/], // AWS
  [/AIza/, /[\w-]{35}/], // Google
  [/ya29\./, /[\w-]{30,}/],
  [/sk-/, /(?:admin|or)-[\w-]{20,}|[A-Za-z0-9]{32,}/], // OpenAI, OpenRouter
  [/gsk_/, /[A-Za-z0-9]{40,}/], // Groq
  [/hf_/, /[A-Za-z0-9]{30,}/], // Hugging Face
  [/[sr]k_(?:live|test)_/, /[A-Za-z0-9]{16,}/], // Stripe
  [/xapp-/, /\d[A-Za-z0-9-]{10,}/], // Slack
  [/npm_/, /[A-Za-z0-9]{36,}/],
  [/sbp_/, /[a-f0-9]{40}/], // Supabase
  [/dp\.(?:st|pt|ct|sa|said|scim|audit)\./, /(?:[\w-]{2,35}\.)?[A-Za-z0-9]{40,}/], // Doppler
  [/hv[sbr]\./, /[\w-]{24,}/], // Vault
  [/SG\./, /[\w-]{22}\.[\w-]{43}/], // SendGrid
  [/eyJ/, /(?<![-_]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/], // JSON Web Tokens
];

/** Most texts have none of these, and so spare a hook the millisecond that compiling the whole shapes takes. */
export const PREFIXES = new RegExp([...DISTINCT, ...SHORT].map(([prefix]) => prefix.source).join('|'));
let tokens: RegExp | undefined;

/** Credentials that their issuers made recognisable. */
export function findTokens(text: string): SecretSpan[] {
  if (!PREFIXES.test(text)) return [];
  tokens ??= new RegExp(`${anyOf(DISTINCT)}|(?<![A-Za-z0-9])(?:${anyOf(SHORT)})`, 'g');
  return Array.from(text.matchAll(tokens), ({ index, 0: token }) => ({
    clue: index,
    start: index,
    end: index + token.length,
  }));
}

function anyOf(list: readonly TokenPattern[]): string {
  return list.map(([prefix, rest]) => `(?:${prefix.source})(?:${rest.source})`).join('|');
}
