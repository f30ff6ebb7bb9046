import { invalidInput } from '@shellgate/protocol/errors';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { type Fields, fieldsOf } from '../input.ts';

/** A host's settings file, edited in place so that its comments, order, indentation and line ends stay. */
export class SettingsText {
  readonly #file: string;
  readonly #mark: string;
  #json: string;

  constructor(file: string, text: string) {
    this.#file = file;
    this.#mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.#json = text.trim() === '' ? '{}\n' : text.slice(this.#mark.length);
  }

  get content(): Fields {
    const errors: ParseError[] = [];
    const value = parse(this.#json, errors, { allowTrailingComma: true });
    const [fault] = errors;
    if (!fault) return fieldsOf(value, this.#file);
    const line = this.#json.slice(0, fault.offset).split('\n').length;
    throw invalidInput(this.#file, `is not valid JSON (${printParseErrorCode(fault.error)} on line ${line})`);
  }

  /** The entries under `hooks.EVENT`. */
  hooksOf(event: string): unknown[] {
    const { hooks = {} } = this.content;
    const { [event]: entries = [] } = fieldsOf(hooks, `${this.#file}: hooks`);
    if (!Array.isArray(entries)) throw invalidInput(`${this.#file}: hooks.${event}`, 'must be a list');
    return entries;
  }

  /** `undefined` removes what is there. */
  set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.#json)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4 };
    this.#json = applyEdits(this.#json, modify(this.#json, path, value, { formattingOptions }));
  }

  toString(): string {
    return this.#mark + this.#json;
  }
}
