/** Left out wherever they are, with or without a `.gitignore`. */
export const DEPENDENCY_FOLDERS = new Set(['node_modules', '.pnpm-store', '.venv', '__pycache__']);
