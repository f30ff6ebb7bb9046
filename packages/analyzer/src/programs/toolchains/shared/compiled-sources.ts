import { type Call, type Claims, code, outsideText, skim } from '../../../spec/index.ts';

/** What stands out in the main file of a Go or Rust program that is run. */
export function skimMainFiles(files: readonly string[], call: Call): Claims {
  const sources = files.flatMap((file) => call.readText(file) ?? []);
  return sources.map((source) => skim(code('compiled', outsideText(source)), 'library'));
}
