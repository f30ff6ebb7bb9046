import { matchesOf, type SecretSpan } from './span.ts';
import { anyWord, wordFilter } from './word-filter.ts';

type TokenPattern = readonly [prefixes: string, rest: RegExp];

/** Prefixes that no ordinary text holds, so that they count in the middle of a word too. */
const DISTINCT: readonly TokenPattern[] = [
  ['ghp_ gho_ ghu_ ghs_ ghr_', /[A-Za-z0-9]{30,}/], // GitHub
  ['github_pat_', /\w{30,}/],
  [
    'glpat- glptt- glrtr- glrt- gldt- gloas- glcbt- glft- glimt- glagent- glsoat- glffct- glwt-',
    /[\w-]{20,}(?:\.\w\w\.[a-z0-9]{9})?/,
  ], // GitLab
  ['GOCSPX-', /[\w-]{24,}/], // Google
  ['sk-ant- sk-proj- sk-svcacct-', /[\w-]{20,}/], // Anthropic, OpenAI
  ['whsec_', /[A-Za-z0-9+/=]{24,}/], // webhook signing keys
  ['shellgate_', /[\w-]{43}/], // our own tokens
  ['xoxa- xoxb- xoxe- xoxp- xoxr- xoxs-', /\d[A-Za-z0-9-]{10,}/], // Slack
  ['pypi-Ag', /[\w-]{40,}/],
  ['dckr_pat_ dckr_oat_', /[\w-]{24,}/], // Docker Hub
  ['doo_v1_ dop_v1_ dor_v1_', /[a-f0-9]{64}/], // DigitalOcean
  ['AGE-SECRET-KEY-1', /[A-Z0-9]{58}/],
  ['sntrys_ sntryu_', /[\w+/=]{40,}/], // Sentry
  ['sb_secret_', /[\w-]{20,}/], // Supabase
  ['tskey-', /[a-z]{3,8}-[A-Za-z0-9]{6,32}-[A-Za-z0-9]{16,}/], // Tailscale
  ['shpat_ shpca_ shppa_ shpss_', /[a-f0-9]{32}/], // Shopify
  ['glsa_', /\w{32,}/], // Grafana
  ['pscale_tkn_ pscale_pw_ pscale_oauth_', /[\w-]{32,}/], // PlanetScale
];

/** Prefixes that count only at the start of a word. */
const SHORT: readonly TokenPattern[] = [
  ['AKIA ASIA', /[A-Z0-9]{16}(?![A-Za-z0-9])/], // AWS
  ['AIza', /[\w-]{35}/], // Google
  ['ya29.', /[\w-]{30,}/],
  ['sk-', /(?:admin|or)-[\w-]{20,}|[A-Za-z0-9]{32,}/], // OpenAI, OpenRouter
  ['gsk_', /[A-Za-z0-9]{40,}/], // Groq
  ['hf_', /[A-Za-z0-9]{30,}/], // Hugging Face
  ['sk_live_ sk_test_ rk_live_ rk_test_', /[A-Za-z0-9]{16,}/], // Stripe
  ['xapp-', /\d[A-Za-z0-9-]{10,}/], // Slack
  ['npm_', /[A-Za-z0-9]{36,}/],
  ['sbp_', /[a-f0-9]{40}/], // Supabase
  ['dp.st. dp.pt. dp.ct. dp.sa. dp.said. dp.scim. dp.audit.', /(?:[\w-]{2,35}\.)?[A-Za-z0-9]{40,}/], // Doppler
  ['hvs. hvb. hvr.', /[\w-]{24,}/], // Vault
  ['SG.', /[\w-]{22}\.[\w-]{43}/], // SendGrid
  ['eyJ', /(?<![-_]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/], // JSON Web Tokens
];

export const PREFIXES = [...DISTINCT, ...SHORT].flatMap(([prefixes]) => prefixes.split(' '));
const mayHoldPrefix = wordFilter(PREFIXES);
let tokens: RegExp | undefined;

/** Credentials that their issuers made recognisable. */
export function findTokens(text: string): SecretSpan[] {
  if (!mayHoldPrefix(text)) return [];
  tokens ??= new RegExp(`${anyOf(DISTINCT)}|(?<![A-Za-z0-9])(?:${anyOf(SHORT)})`, 'g');
  return matchesOf(text, tokens).map(({ index, 0: token }) => ({
    clue: index,
    start: index,
    end: index + token.length,
  }));
}

function anyOf(list: readonly TokenPattern[]): string {
  return list.map(([prefixes, rest]) => `${anyWord(prefixes.split(' '))}(?:${rest.source})`).join('|');
}
