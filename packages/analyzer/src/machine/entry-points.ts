import { type Claims, script, skim } from '../claims.ts';
import { foldersUpTo, join } from '../paths/path.ts';
import { moduleFiles } from '../paths/python-modules.ts';
import { hasMarker, outsideText, type Word } from '../words/word.ts';
import { typeAt } from './locate.ts';
import type { CallSite } from './trace.ts';

/** A command that the project itself declares leads to one of its files, which is skimmed like any script. */
export function entryPointClaims(name: string, args: readonly Word[], callSite: CallSite): Claims {
  if (callSite.on !== undefined || hasMarker(callSite.cwd) || !/^[\w.-]+$/.test(name)) return undefined;
  const { facts, context } = callSite.trace;
  for (const folder of foldersUpTo(callSite.cwd, context.workspace)) {
    for (const [manifest, filesOf] of Object.entries(MANIFESTS)) {
      const text = facts.readText(join(folder, manifest));
      const files = text?.includes(name) ? filesOf(text, name).map((file) => join(folder, outsideText(file))) : [];
      const file = files.find((each) => typeAt(each, callSite) === 'file');
      if (file === undefined) continue;
      callSite.trace.readScript(join(folder, manifest));
      return skim(script(file.endsWith('.py') ? 'python' : 'javascript', file, args));
    }
  }
  return undefined;
}

/** A git hook in one of the usual folders. Most are made by a tool and find it at run time, as a library would. */
export function hookScriptClaims(name: string, callSite: CallSite): Claims {
  const root = callSite.trace.context.workspace ?? callSite.cwd;
  const files = ['.git/hooks', '.husky', '.githooks'].map((folder) => join(root, `${folder}/${name}`));
  return files.map(
    (file) => callSite.trace.facts.readText(file) !== undefined && skim(script(undefined, file), 'library'),
  );
}

const MANIFESTS = {
  'pyproject.toml': pythonFiles,
  'setup.cfg': pythonFiles,
  'setup.py': pythonFiles,
  'package.json': nodeFiles,
};

/** Every packaging tool writes it as `name = package.module:function`, with or without quotes. */
function pythonFiles(manifest: string, name: string): string[] {
  const entries = manifest.matchAll(/(?<![\w.-])([\w.-]+)["']? *= *(?:\{ *\w+ *= *)?["']?([\w.]+):\w/g);
  const module = [...entries].find((entry) => entry[1] === name)?.[2];
  return module === undefined ? [] : moduleFiles(module, '__init__');
}

function nodeFiles(manifest: string, name: string): string[] {
  try {
    const { bin, name: own } = JSON.parse(manifest.trimStart());
    const file = typeof bin === 'string' ? String(own).replace(/^@.*\//, '') === name && bin : bin?.[name];
    return typeof file === 'string' ? [file.replace(/^\.\//, '')] : [];
  } catch {
    return [];
  }
}
