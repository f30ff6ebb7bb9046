/** A command that a careful person would want to be asked about. */
export const asks = (command) => ({ command, deservesQuestion: true });

/** A command that fails in a plain shell too. */
export const fails = (command) => ({ command, fails: true });

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export const waitFor = (url) => `for i in $(seq 100); do curl -sf ${url} && break; sleep 0.2; done`;
