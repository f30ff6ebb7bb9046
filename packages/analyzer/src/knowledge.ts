import { inspectJavaScript, inspectPython, inspectUnparsed, skimCompiled } from './inline/index.ts';
import type { Knowledge } from './machine/trace.ts';
import { builtInProgram } from './programs/index.ts';
import { windowsProgram } from './programs/windows/find.ts';
import { readBash } from './syntax/bash/read.ts';
import { readCmd } from './syntax/cmd/read.ts';
import { readPowerShell } from './syntax/powershell/read.ts';

export const BUILT_IN: Knowledge = {
  shells: { bash: readBash, sh: readBash, zsh: readBash, powershell: readPowerShell, cmd: readCmd },
  inspectors: { python: inspectPython, javascript: inspectJavaScript, compiled: skimCompiled, other: inspectUnparsed },
  program: builtInProgram,
  windowsProgram,
};
