import { normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commandText } from '@shellgate/analyzer';
import { invalidInput } from '@shellgate/protocol/plain';
import { type Fields, fieldsOf } from '../input.ts';
import type { ToolCall } from './port.ts';

/** The hosts' file tools, by what they do. Underscores are left out, since VS Code spells each name in both ways. */
const TOOLS = {
  read: /^(read|readfile|readmanyfiles|view|viewimage|notebookread|readnotebookcelloutput)$/,
  search: /^(grep|rg|grepsearch|textsearch|findtextinfiles|searchfilecontent)$/,
  list: /^(glob|ls|list|listdir|listdirectory)$/,
  write:
    /^(write(file)?|create(file)?|(multi|notebook)?edit|editfiles|replace|strreplaceeditor|(multi)?replacestring(infile)?|insertedit(intofile)?|editnotebook(file)?)$/,
  create: /^createdirectory$/,
  delete: /^delete(file)?$/,
  patch: /^(apply)?patch$/,
};
const PATH_FIELD = /^((file|notebook|absolute|dir)_?)?paths?$|^files$/i;
const FILTER_FIELD = /^(glob|include|include_?pattern)$/i;
const NEW_TEXT_FIELD = /^(content|code|file_text|new_?(string|str|source|code))$/i;
const PATCH_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): *(.+)$/gm;

/** Says what a file tool does as a command of the `file:` programs, so that the one policy judges both. */
export function readFileTool(
  tool: string,
  input: unknown,
  home: string,
): Pick<ToolCall, 'command' | 'newText'> | undefined {
  const name = tool.replace(/^copilot_|_/g, '');
  let action = Object.entries(TOOLS).find(([, names]) => names.test(name))?.[0];
  if (!action) return undefined;
  if (action === 'patch') return readPatch(input, home);
  const args = fieldsOf(input, 'tool_input');
  if (args.command === 'view') action = 'read';
  const paths = textsIn(args, PATH_FIELD).flatMap((path) => spellingsOf(path, home));
  const filters = textsIn(args, FILTER_FIELD).flatMap((filter) => filter.split(/\s+|,(?![^{]*\})/));
  if (action === 'search' || tool === 'read_many_files') {
    const pattern = String(args.pattern ?? args.query ?? '');
    const options = [`--regexp=${pattern}`, ...filters.map((filter) => `--glob=${filter}`)];
    const named = action === 'read' ? filters.filter((filter) => !/[*?{]/.test(filter)) : [];
    const reads = named.flatMap((path) => spellingsOf(path, home)).map((path) => callOf('read', [path]));
    const searches = named.length === 0 || named.length < filters.length + paths.length;
    return { command: [...reads, ...(searches ? [callOf('search', paths, options)] : [])].join('; ') };
  }
  if (paths.length === 0 && action !== 'list') throw invalidInput('tool_input', 'names no file');
  return { command: callOf(action, paths), newText: textsIn(args, NEW_TEXT_FIELD).join('\n') };
}

function readPatch(input: unknown, home: string): Pick<ToolCall, 'command' | 'newText'> {
  const isBare = typeof input === 'string' && !input.startsWith('{');
  const patch = isBare ? input : Object.values(fieldsOf(input, 'tool_input')).flat().join('\n');
  const headers = [...patch.matchAll(PATCH_HEADER)].map(([, verb, path = '']) => ({
    verb,
    paths: spellingsOf(path, home),
  }));
  if (headers.length === 0) throw invalidInput('tool_input', 'is not a patch that names a file');
  const calls = headers.map(({ verb, paths }, index) => {
    const next = headers[index + 1];
    if (next?.verb === 'Move to') return paths.map((from) => callOf('move', [from, next.paths[0] ?? ''])).join('; ');
    return callOf(verb === 'Delete File' ? 'delete' : 'write', paths);
  });
  return { command: calls.join('; '), newText: patch.match(/^\+.*/gm)?.join('\n') };
}

function callOf(action: string, paths: readonly string[], options: readonly string[] = []): string {
  const separator = paths.some((path) => path.startsWith('-')) ? ['--'] : [];
  return commandText([`file:${action}`, ...options, ...separator, ...paths]);
}

/** The texts under fields of such a name, also in a list of edits. */
function textsIn(args: Fields, field: RegExp): string[] {
  return Object.entries(args).flatMap(([name, value]) =>
    [value].flat().flatMap((item) => {
      if (typeof item === 'string') return field.test(name) && item !== '' ? item : [];
      return Array.isArray(value) && item && typeof item === 'object' ? textsIn(item as Fields, field) : [];
    }),
  );
}

/** Some hosts tidy `..` away before they follow links, and others leave it to the system. */
function spellingsOf(given: string, home: string): string[] {
  const trimmed = given.trim();
  const path = trimmed.startsWith('file://') ? fileURLToPath(trimmed) : trimmed.replace(/^~(?=[/\\]|$)/, () => home);
  return path.includes('..') ? [...new Set([path, normalize(path)])] : [path];
}
