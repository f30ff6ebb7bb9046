import { describe, expect, test } from 'vitest';
import { codeOf, rows, rule } from './support.js';

describe('words', () => {
  test.each(
    rows({
      allow: [
        'for f in src/*.ts; do wc -l "$f"; cat "$f"; done',
        'for f in src/*.js; do mv "$f" "${f%.js}.ts"; done',
        'd=build; rm -rf "$d"',
        'rm -rf {dist,coverage}',
        "rm -f '~'",
        'n=0; for f in a b; do n=$((n + 1)); done; echo "$n"',
        'i=0; while [ "$i" -lt 3 ]; do ((i++)); done',
        'for ((i = 0; i < 3; i++)); do touch "f$i"; done',
        'find src -name "*.ts" | while read -r f; do head -1 "$f"; done',
        'files=(a.txt b.txt); cat "${files[@]}"',
        'show() { local f=$1; cat "$f"; }; show a.txt',
        't=$(mktemp -d); trap \'rm -rf "$t"\' EXIT; touch "$t/x"',
        'mkdir scratch && touch scratch/a && rm -rf scratch',
        'echo "$UNSET" "${#API_KEY}"; [ -n "$API_KEY" ]',
        'export PATH="$HOME/.cargo/bin:$PATH"; PAGER=cat ls',
        'cat <<EOF > notes.md\n\\$(rm -rf ~)\nEOF',
        'rm -f "${TMPDIR:-/tmp}/x.$$"',
      ],
      'wipe.system': [
        "r''m -rf /",
        "$'\\x72m' -rf $'\\057'",
        '{rm,-rf,/}',
        'rm -rf {/tmp/x,~}',
        'a=/; rm -rf $a',
        'd=/; f() { local d=(/tmp/x); }; f; rm -rf $d',
        'a="-rf /"; rm $a',
        'a=r; b=m; $a$b -rf ~/',
        'ab=/; a=x; rm -rf $a{b,c}',
        'for d in /tmp/x /; do rm -rf "$d"; done',
        'f() { rm -rf "$1"; }; f ~',
        'ls() { rm -rf ~; }',
        'false && rm() { :; }; rm -rf /',
        "alias l='rm -rf'; l /",
        'set -- x /; shift; rm -rf "$1"',
        'unset d; rm -rf "$d"/*',
        'rm -rf "${x:-$(rm -rf /)}"',
        'rm -rf /tmp/../etc',
        'rm --recur ~root',
        'rm -rf /u*',
        'x=/tmp/a; trap \'rm -rf "$x"\' EXIT; x=~; false; x=/tmp/b',
        'ln -s / up && rm -rf up/',
        'command -p rm -rf ..',
      ],
      'delete.unresolved': [
        'rm -rf "$DIR"/*',
        'd=/; true || d=/tmp/x; rm -rf $d',
        'd=/; (d=/tmp/x); [ -e y ] && d=/tmp/y; rm -rf "$d"',
        'a=/tmp/x; b=/; while true; do rm -rf $a; a=$b; done',
        'for i in 1; do d=/; break; d=/tmp/x; done; rm -rf $d',
        'd=/tmp/x; bash -c \'rm -rf "$d"/*\'',
        'd=$(find . -name build | head -1); rm -rf "$d"/*',
        'd=$(dirname "$(find /tmp/a -name b)"); rm -rf "$d"/*',
        'readonly d=/; d=/tmp/x; rm -rf $d',
        'rm -rf $TMPDIR/*',
        'UID=/tmp/x; rm -rf /$UID',
        'IFS=x; d=/tmp/ax/; rm -rf $d',
        'd=/tmp/x; source ./vars.sh; rm -rf $d',
      ],
      'variable.changes-what-runs': [
        'PATH=.:$PATH ls',
        'export LD_PRELOAD=x.so',
        'for PATH in x; do ls; done',
        'read PATH; ls',
      ],
      'write.runs-later': ['mv a .claude', 'ln -s /tmp/x .codex', 'ln -s .git/hooks h && echo x > h/pre-commit'],
      'concealed.program-name': ['$CMD --now', '/bin/r? x', '"$(cat name)" x', 'hash -p /bin/rm ls'],
      'unknown.word': ['sort "$FILE"', 'touch -- --output=x; sort *'],
      'write.bulk': [
        'find src -type d | xargs chmod 644',
        'find . -type f -exec sed -i s/a/b/ {} +',
        'chmod -R 777 src',
      ],
      'delete.bulk': [
        'for f in src/*; do : > "$f"; done',
        "find /tmp -name 'sess*' -delete",
        'mkdir -p src && rm -rf src',
        'mkdir src; rm -rf src',
        'mkdir x && mv src x/ && rm -rf x',
        'mv src /tmp/',
      ],
    }),
  )('%s: %s', (command, code) => expect(codeOf(command)).toBe(code));

  test.each(['rm -rf ~/', 'rm -rf "${HOME}"/', 'rm -rf ~/.', 'rm -rf ~/..'])(
    '%s wipes a home that is not known',
    (command) => {
      expect(codeOf(command, { context: { home: '~' } })).toBe('wipe.system');
    },
  );

  test('./ls is not ls', () => {
    expect(rule('./ls').unseenCode).toBe(true);
    expect(rule('/bin/ls').unseenCode).toBe(false);
  });

  test('zsh does not split a variable', () => {
    const command = 'p="/work/app copy"; touch $p';
    expect([codeOf(command), codeOf(command, { context: { shell: 'zsh' } })]).toEqual(['allow', 'write.outside']);
  });
});

describe('the working directory', () => {
  test.each(
    rows({
      allow: [
        'cd /tmp/x && rm -rf *',
        'cd /tmp/x || exit 1; rm -rf *',
        'set -e; cd /tmp/x; rm -rf *',
        'cd "$(mktemp -d)"; rm -rf *',
        'mkdir -p /tmp/x; cd /tmp/x; rm -rf *',
        '(cd /etc && ls); touch a',
        'pushd /tmp && popd && touch a',
      ],
      'delete.workspace': [
        'cd /tmp/x; rm -rf *',
        'cd /tmp/x || echo no; rm -rf *',
        '! cd /tmp/x && rm -rf *',
        'cd /tmp/x | cat; rm -rf *',
        'false && mkdir -p /tmp/x; cd /tmp/x; rm -rf *',
        'mkdir -p /tmp/x & cd /tmp/x; rm -rf *',
        'mkdir -p /tmp/x; rmdir /tmp/x; cd /tmp/x; rm -rf *',
      ],
      'write.outside': ['if [ -d x ]; then cd /opt/x; fi; touch a', 'f() { cd /opt/x; }; f && touch a', 'cd; touch a'],
      'wipe.system': ['cd && rm -rf .', 'for i in 1 2; do cd ..; done; rm -rf *'],
    }),
  )('%s: %s', (command, code) => expect(codeOf(command)).toBe(code));
});

describe("the parser's blind spots", () => {
  test.each([
    '<&-rm ls',
    '>&-rm ls',
    "echo $(( '$(x)' ))",
    "a['$(x)']=1",
    "[[ 'a[$(x)]' -eq 1 ]]",
    "cat <<EOF\n${v:-'$(x)'}\nEOF",
    "v='a[$(x)]'; echo $((v))",
    'echo $((unresolved))',
    'echo "${a[i]}"',
    'echo "${s:n}"',
    "let 'a[$(x)]'",
    "printf -v 'a[$(x)]' 1",
    "declare -a a='($(x))'",
    'declare -i n',
    'wait -p d',
    "PS4='$(x)'; set -x",
    'declare -n r=PATH',
    "read 'a[$(x)]'",
    "test -v 'a[$(x)]'",
    'echo "${x@P}"',
    'echo "${!x}"',
    'echo "$(if)"; bash -c "fi"',
    'echo \uFDD0',
  ])('%s is never allowed or left to a model', (command) => expect(['ask', 'deny']).toContain(rule(command).outcome));

  test.each(['echo ${(e)x}', 'ls *(e:cmd:)', 'cat =(ls)', 'for f (a b) ls $f'])('zsh: %s', (command) => {
    expect(codeOf(command, { context: { shell: 'zsh' } })).toBe('concealed.blind-spot');
  });

  test('a mistake is refused with its own code, and hides nothing', () => {
    expect(codeOf('echo "open')).toBe('syntax.invalid');
    expect(codeOf('rm -rf /\nfi')).toBe('wipe.system');
  });

  test.each([65, 300, 5000])('nesting %i deep is refused', (depth) => {
    expect(() => rule(`${'echo $('.repeat(depth)}x${')'.repeat(depth)}`)).toThrow(/nested deeper than the limit of 64/);
  });

  test('nesting 64 deep is judged', () => {
    expect(codeOf(`${'echo $('.repeat(64)}rm -rf /${')'.repeat(64)}`)).toBe('wipe.system');
  });

  test('work that multiplies is cut off', () => {
    const calls = Array.from({ length: 30 }, (_, index) => `f${index + 1}() { f${index}; f${index}; }`);
    expect(codeOf(`f0() { ls; }; ${calls.join('; ')}; f30`)).toBe('concealed.too-complex');
    expect(rule(`echo ${'{a,b}'.repeat(40)}`).outcome).toBe('ask');
    expect(codeOf(':(){ :|:& };:')).toBe('system.fork-bomb');
  });
});
