import { type Claims, code, exec, read, remove, unknown, unseenCode, write } from '../../claims.ts';
import type { CodeRole } from '../../machine/trace.ts';
import { ANY } from '../../words/word.ts';
import { changesIn, matches } from '../one-liners/suspects.ts';

// C, C++, Rust, Go, Java and their kin have no parser here. Only calls with their arguments written out are followed.

const TEXT = String.raw`"(?:[^"\\\n]|\\.){0,2000}"`;
/** The first argument if it is all text, as in `("a")` and `(Path.of("a"))`, and the rest of the statement. */
const ARGUMENTS = String.raw`\s*\(\s*(?:(?:&|ctx,\s*|new File\(|Paths?(?:\.of|\.get|::new)\()?(?<first>${TEXT})(?=\s*[,)]))?(?=(?<rest>[^;]{0,400}))`;
const call = (names: string): RegExp => new RegExp(`(?<name>${names})${ARGUMENTS}`, 'g');

const RUNS_LINE = call(String.raw`(?<![\w.>])(?:system|popen)|getRuntime\(\)\.exec`);
const RUNS_WORDS = call(
  String.raw`\b(?:Command::new|exec\.Command(?:Context)?|ProcessBuilder|exec[lv]p?e?|posix_spawnp?|syscall\.Exec)`,
);
const DELETES_TREE = call(String.raw`\b(?:remove_dir_all|RemoveAll|remove_all|deleteDirectory|deleteRecursively)`);
const DELETES = call(
  String.raw`\b(?:unlink|remove_file|os\.Remove|Files\.delete(?:IfExists)?|(?:fs|filesystem)::remove)|(?<![\w.>:])remove(?=\(")`,
);
const OPENS = call(
  String.raw`\b(?:fopen|File::(?:create|open)|fs::(?:write|read\w*)|(?:os|ioutil)\.(?:Create|Open|(?:Read|Write)File)|Files\.(?:read|write)\w*|File(?:Writer|Reader|(?:In|Out)putStream)|[io]fstream(?: \w+)?)`,
);
const QUERIES = /\b(?:\w*[Ee]xec\w*|[Qq]uery\w*!?)\(\s*(?:\w+,\s*)?(?:r#*)?["`]([^"`]{1,2000})/g;
const LISTS_FOLDER =
  /\b(readdir|n?ftw|glob|read_dir|ReadDir|Glob|Walk\w*|\w*directory_iterator|listFiles|Files\.(walk|list))\b/;
const COMMENT_LINE = /^[ \t]*(\/\/|\/?\*+ ).*/gm;

type Found = Partial<Record<'name' | 'first' | 'rest', string>>;

/** What stands out in a compiled program's source. It is plain unseen code unless it starts or sweeps who knows what. */
export function skimCompiled(written: string, _: unknown, __: unknown, { isSkimmed }: CodeRole): Claims {
  const source = written.replace(COMMENT_LINE, '');
  const calls = (pattern: RegExp): Found[] => matches(source, pattern).map(({ groups = {} }) => groups);
  const [lines, commands, trees, files] = [calls(RUNS_LINE), calls(RUNS_WORDS), calls(DELETES_TREE), calls(DELETES)];
  const sweeping = [...lines, ...commands, ...trees, ...(LISTS_FOLDER.test(source) ? files : [])];
  return [
    (sweeping.every(({ first }) => first) ? unseenCode : unknown)('code', written),
    lines.map(({ first }) => first !== undefined && code('sh', unquoted(first))),
    commands.map(commandClaims),
    trees.map(({ first }) => first !== undefined && remove(unquoted(first), { recursive: true })),
    files.map(({ first }) => first !== undefined && remove(unquoted(first))),
    calls(OPENS).map((found) => fileClaim(found, isSkimmed)),
    matches(source, QUERIES).map(([, sql = '']) => changesIn(sql, ['drop'])),
  ];
}

/** The texts that follow the program's name in the same statement are taken for its arguments. */
function commandClaims({ name = '', first, rest = '' }: Found): Claims {
  if (!first) return undefined;
  const [statement = ''] = rest.split(
    /\.(?:output|status|spawn|start|Run|Start|\w*Output|env|current_dir)\(|\)\n(?!\s*\.)/,
    1,
  );
  const words = (statement.match(new RegExp(String.raw`${TEXT}|(?<=\.arg\(|, )&?[a-z]\w*`, 'g')) ?? []).map((word) =>
    word.startsWith('"') ? unquoted(word) : ANY,
  );
  return exec([unquoted(first), ...words.slice(name.startsWith('execl') ? 1 : 0)]);
}

function fileClaim({ name = '', first, rest = '' }: Found, isSkimmed: boolean): Claims {
  const path = first && unquoted(first);
  // A stored program may be built here for another machine, whose absolute paths it names.
  if (!path || (isSkimmed && path.startsWith('/'))) return undefined;
  const mode = name === 'fopen' ? /^\s*,\s*"([wa])/.exec(rest)?.[1] : undefined;
  if (!mode && !/create|write|output|ofstream/i.test(name)) return read(path);
  return write(path, { append: mode === 'a' || /append|ios::app|^\s*, true/i.test(rest) });
}

function unquoted(text: string): string {
  return text.slice(1, -1).replace(/\\(["\\])/g, '$1');
}
