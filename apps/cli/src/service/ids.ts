/** As `shellgate audit` prints it. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** Whether the user typed this id, whole or short. */
export function isIdOf(id: string | undefined, typed: string): boolean {
  return id !== undefined && (id === typed || shortId(id) === typed);
}
