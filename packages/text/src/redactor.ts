export interface Redactor {
  redact(text: string): string;
  /** For text that arrives in pieces: `write` holds back what may be the start of a secret, and `end` releases it. */
  stream(): { write(text: string): string; end(): string };
}
