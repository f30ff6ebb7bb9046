/** Input past these limits is refused. Each is well above real use. */
export const MAX_COMMAND_BYTES = 256 * 1024;
export const MAX_NESTING = 64;
export const MAX_INTENT_LENGTH = 16 * 1024;
export const MAX_STDIN_BYTES = 4 * 1024 * 1024;
export const MAX_BATCH_SIZE = 1000;
export const MAX_PATH_LENGTH = 4096;
export const MAX_TIMEOUT_SECONDS = 600;
export const MAX_BACKGROUND_SECONDS = 86_400;
/** For what one request reports of its workspace. `paths` holds for each list of them. */
export const MAX_REPORT = { files: 256, fileBytes: MAX_COMMAND_BYTES, textBytes: 1024 * 1024, paths: 10_000 } as const;

/** Stands in a reported file where a secret did. A shell reads it as a value that is not known. */
export const WITHHELD = '$WITHHELD';

/** Why a command's text cannot be judged at all, if so. */
export function commandFault(command: string | readonly string[]): string | undefined {
  const text = typeof command === 'string' ? command : command.join(' ');
  if (text.trim() === '') return 'is empty';
  if (text.length * 3 > MAX_COMMAND_BYTES && Buffer.byteLength(text) > MAX_COMMAND_BYTES) {
    return `is over the limit of ${MAX_COMMAND_BYTES / 1024} KiB`;
  }
  return text.includes('\0') ? 'contains a NUL byte' : undefined;
}
