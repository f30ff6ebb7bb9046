import { type Call, type Claims, skim } from '../../../spec/index.ts';
import { rebuilt } from './project.ts';

const OUTPUT_FOLDER =
  /\b(?:outDir|distDir|outputDir|path(?=: *path\.)) *: *(?:path\.\w+\(__dirname, *)?['"]([\w./-]+)['"]|^site_dir: *['"]?([\w./-]+)/m;

/** The output folder that the tool's config file names. Builds of a site and test runs empty it, bundlers when told to. */
export function emptiesConfiguredFolder(call: Call): Claims {
  const files = call.program === 'mkdocs' ? ['yml'] : ['config.js', 'config.ts', 'config.mjs'];
  return files.map((ending) => {
    const config = call.readText(`${call.program}.${ending}`) ?? '';
    const text = OUTPUT_FOLDER.exec(config)?.slice(1).find(Boolean);
    if (text === undefined) return undefined;
    const byDefault = / (build|test)$/.test(call.name) && !config.includes('emptyOutDir') && !text.startsWith('..');
    const empties = byDefault || /\b(clean|emptyOutDir) *: *true/.test(config);
    return empties && skim(rebuilt.claims?.({ text }), 'library');
  });
}

/** For a subcommand of such a tool. */
export function withConfiguredFolder<Spec extends { effects?: (args: never, call: Call) => Claims }>(spec: Spec): Spec {
  return { ...spec, effects: (args: never, call: Call) => [spec.effects?.(args, call), emptiesConfiguredFolder(call)] };
}
