import { execFileSync } from 'node:child_process';
import { analyze } from '../../src/analyze.ts';

// The texts go in as JSON on stdin and reach only the parser. None of them is run.
const LIST_COMMANDS = `
[Console]::InputEncoding = [Text.Encoding]::UTF8
$results = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($text, [ref]$null, [ref]$errors)
  $find = { param($type) $tree.FindAll({ $args[0].GetType().Name -eq $type }, $true) }
  $own = @(& $find FunctionDefinitionAst | ForEach-Object Name)
  $commands = & $find CommandAst | Where-Object { $_.GetCommandName() -notin $own -and $_.CommandElements[0].GetType().Name -ne 'ScriptBlockExpressionAst' }
  @{ isValid = $errors.Count -eq 0; starts = @($commands | ForEach-Object { $_.Extent.StartOffset }) }
}
ConvertTo-Json -InputObject @($results) -Depth 3 -Compress`;

const CONTEXT = { os: 'win32', shell: 'powershell', cwd: 'C:/app', workspace: 'C:/app', home: 'C:/Users/dev' };

/** For each text that pwsh accepts: `found` all of its commands, `marked` it as not understood, or a fault. */
export function compareWithPwsh(texts) {
  const parsed = execFileSync('pwsh', ['-NoProfile', '-NonInteractive', '-Command', LIST_COMMANDS], {
    input: JSON.stringify(texts),
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return JSON.parse(parsed).flatMap(({ isValid, starts }, index) =>
    isValid ? { text: texts[index], result: resultOf(texts[index], starts) } : [],
  );
}

function resultOf(command, starts) {
  const { parts } = analyze({ command, context: CONTEXT });
  const effects = parts.flatMap((part) => part.effects);
  if (effects.some(({ kind, what }) => kind === 'invalid' && what === 'syntax')) return 'called invalid';
  if (starts.every((start) => parts.some(({ program, span }) => program !== '' && span[0] === start))) return 'found';
  return effects.some(({ kind }) => kind === 'unknown' || kind === 'concealed') ? 'marked' : 'missed';
}
