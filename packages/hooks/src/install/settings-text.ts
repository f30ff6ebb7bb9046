import { invalidInput } from '@shellgate/protocol/plain';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { type Fields, objectOf } from '../input.ts';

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
    if (!fault) return objectOf(value, this.#file);
    const line = this.#json.slice(0, fault.offset).split('\n').length;
    throw invalidInput(this.#file, `is not valid JSON (${printParseErrorCode(fault.error)} on line ${line})`);
  }

  /** The entries under `hooks.EVENT`. */
  hooksOf(event: string): unknown[] {
    const { hooks = {} } = this.content;
    const { [event]: entries = [] } = objectOf(hooks, `${this.#file}: hooks`);
    if (!Array.isArray(entries)) throw invalidInput(`${this.#file}: hooks.${event}`, 'must be a list');
    return entries;
  }

  set(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.#json)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4 };
    this.#json = applyEdits(this.#json, modify(this.#json, path, value, { formattingOptions }));
  }

  /** The library's own removal drops neighbouring comments, and breaks a list that is written on one line. */
  remove(path: JSONPath): void {
    const root = parseTree(this.#json);
    const value = root && findNodeAtLocation(root, path);
    const item = value?.parent?.type === 'property' ? value.parent : value;
    const siblings = item?.parent?.children;
    if (!item || !siblings) return;
    const start = this.#json.slice(0, item.offset).trimEnd().length;
    const endsComment = this.#json.slice(this.#json.lastIndexOf('\n', start - 1) + 1, start).includes('//');
    const offset = endsComment ? item.offset : start;
    const edits = [{ offset, length: item.offset + item.length - offset, content: '' }];

    const beforeComma = siblings[siblings.indexOf(item) - 1] ?? item;
    const scanner = createScanner(this.#json, true);
    scanner.setPosition(beforeComma.offset + beforeComma.length);
    scanner.scan();
    if (this.#json[scanner.getTokenOffset()] === ',')
      edits.push({ offset: scanner.getTokenOffset(), length: 1, content: '' });
    this.#json = applyEdits(this.#json, edits);
  }

  toString(): string {
    return this.#mark + this.#json;
  }
}
