import type { Span } from './span.ts';

/** Credentials that their issuers made recognisable. Each begins a word. */
const TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{30,}/, // GitHub
  /github_pat_\w{30,}/,
  /gl(?:pat|ptt|rt|dt)-[\w-]{20,}/, // GitLab
  /A[KS]IA[A-Z0-9]{16}\b/, // AWS
  /AIza[\w-]{35}/, // Google
  /ya29\.[\w-]{30,}/,
  /GOCSPX-[\w-]{24,}/,
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}/, // Anthropic, OpenAI, OpenRouter
  /sk-[A-Za-z0-9]{32,}/,
  /gsk_[A-Za-z0-9]{40,}/, // Groq
  /hf_[A-Za-z0-9]{30,}/, // Hugging Face
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/, // Stripe
  /whsec_[A-Za-z0-9+/=]{24,}/, // webhook signing keys
  /shellgate_[\w-]{43}/, // our own tokens
  /x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{10,}/, // Slack
  /npm_[A-Za-z0-9]{36,}/,
  /pypi-AgE[\w-]{40,}/,
  /dckr_pat_[\w-]{24,}/, // Docker Hub
  /do[opr]_v1_[a-f0-9]{64}/, // DigitalOcean
  /hv[sb]\.[\w-]{24,}/, // Vault
  /SG\.[\w-]{22}\.[\w-]{43}/, // SendGrid
  /AGE-SECRET-KEY-1[A-Z0-9]{58}/,
  /eyJ(?<!-eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/, // JSON Web Tokens
];

// A value ends at anything that a shell would act on, so what a command does is never hidden with it.
const PLAIN = String.raw`[^\s'"\x60$;&|<>(){}[\]\\]`;
const NOT_A_SECRET = String.raw`[-/~.%=*:,]|(?:true|false|null|none|None|undefined)\b|(?:process\.env|os\.environ|self|this)\.`;
const CALL_OR_INDEX = String.raw`[\w.]{1,64}[([]`;
const PARENT_FOLDER = String.raw`/\.\.`;
const VALUE = `(?:\\\\?["'])?(?!${NOT_A_SECRET}|${CALL_OR_INDEX})((?:(?!${PARENT_FOLDER})${PLAIN}){3,4096})`;

/** Secrets known by what stands before them. The one group of each is the secret, and ends the match. */
const LABELLED = [
  String.raw`://[^\s:/@'"]{0,128}:(?![%*])((?:(?![/?#])${PLAIN}){1,256})(?=@[\w[$])`,
  String.raw`hooks\.slack\.com/services/([A-Za-z0-9/]{20,})`,
  String.raw`discord\.com/api/webhooks/\d{1,24}/([\w-]{20,})`,
  String.raw`(?:[Aa]uthorization|AUTHORIZATION)["']?: ?["']?(?:[Bb]earer|[Bb]asic|[Tt]oken) ([\w.~+/=-]{6,})`,
  String.raw`(?:-[Aa]pi-[Kk]ey|-API-K(?:ey|EY)|-Auth-Token|PRIVATE-TOKEN): ?([\w.~+/=-]{8,})`,
  `(?:PASSWORD|PASSWD|PASSPHRASE|_PASS|_PWD(?<=MYSQL_PWD)|SECRET|TOKEN|APIKEY|_KEY(?<=(?:API|ACCESS|SECRET|PRIVATE)_KEY))=${VALUE}`,
  `--(?:password|passphrase|token|api-key|client-secret|access-token|auth-token)(?:=| (?![a-z]{1,8} [a-z]))${VALUE}`,
  String.raw`[?&](?:access_token|api_key|apikey|client_secret|password|token)=([\w.~+-][\w.~+%-]{7,})`,
  String.raw`(?:_authToken=|aws_secret_access_key ?= ?)([\w+/=-]{20,})(?![\w+/=(.-])`,
  String.raw` -(?:u|-user) (?<=curl [^\n;|&]{0,200})["']?[\w.@-]{1,64}:${VALUE}`,
];

const SHAPES = new RegExp(`\\b(?:${TOKENS.map((token) => token.source).join('|')})|${LABELLED.join('|')}`, 'g');

export function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  SHAPES.lastIndex = 0;
  for (let match = SHAPES.exec(text); match; match = SHAPES.exec(text)) {
    const secret = match.slice(1).find((group) => group !== undefined) ?? match[0];
    const end = SHAPES.lastIndex;
    spans.push({ clue: match.index, start: end - secret.length, end });
  }
  return spans;
}
