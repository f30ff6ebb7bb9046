import { readdirSync } from 'node:fs';
import { isDatabase, mayHoldData, secretKind } from '@shellgate/analyzer';
import { attempt, entryAt, isCurrent, type Stamp, stampOf } from '@shellgate/protocol/plain';
import { pacer } from '../../pace.ts';
import { nameFrom, onDisk } from '../names.ts';
import { databaseOf } from '../sqlite.ts';
import { DEPENDENCY_FOLDERS } from './dependencies.ts';

/** Names that people also give to folders of results. */
export const MAY_HOLD_RESULTS = /^(out|[._]?build|dist|target|obj)$/i;
const DATASET =
  /\.(csv|tsv|jsonl|ndjson|parquet|feather|arrow|xlsx?|ods|npy|npz|h5|hdf5|pkl|joblib|rds|pth?|ckpt|safetensors|onnx|gguf|sql|dump|bak)(\.(gz|bz2|xz|zst))?$/i;

/** Whether a file's name marks it as data, which is saved even among build output. */
export function isData(name: string): boolean {
  return isDatabase(databaseOf(name)) || DATASET.test(name);
}

interface DataListing {
  readonly stamp: Stamp | undefined;
  readonly data: readonly string[];
  readonly folders: ReadonlyMap<string, DataListing | undefined>;
}

/** Finds data in folders of build output, at one `lstat` for each inner folder whose entries are as they were. */
export class DataFinder {
  readonly #tops = new Map<string, DataListing | undefined>();
  readonly #breathe = pacer();

  /** The data files below `top`, with the folders that lead to them. */
  async pathsIn(top: string): Promise<ReadonlySet<string>> {
    const paths = new Set<string>();
    this.#tops.set(top, await this.#walk(top, this.#tops.get(top), paths));
    return paths;
  }

  async #walk(folder: string, known: DataListing | undefined, into: Set<string>): Promise<DataListing | undefined> {
    const stats = entryAt(onDisk(folder));
    if (!stats?.isDirectory()) return undefined;
    const listing = known && isCurrent(known.stamp, stats) ? known : { stamp: stampOf(stats), ...list(folder) };
    const [folders, before] = [new Map<string, DataListing | undefined>(), into.size];
    for (const name of listing.data) into.add(`${folder}/${name}`);
    for (const name of listing.folders.keys())
      folders.set(name, await this.#walk(`${folder}/${name}`, known?.folders.get(name), into));
    if (into.size > before) into.add(folder);
    await this.#breathe();
    return { ...listing, folders };
  }
}

/** Beside a dataset, the likes of plots and notes are results too. */
function list(folder: string): Omit<DataListing, 'stamp'> {
  const entries = attempt(() => readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'buffer' })) ?? [];
  const namesOf = (isFolder: boolean) =>
    entries.filter((entry) => entry.isDirectory() === isFolder).map(({ name }) => nameFrom(name));
  const files = namesOf(false);
  const hasData = files.some(isData);
  const folders = namesOf(true).filter((name) => name !== '.git' && !DEPENDENCY_FOLDERS.has(name));
  return {
    data: files.filter((name) => isData(name) || secretKind(name) || (hasData && mayHoldData(name))),
    folders: new Map(folders.map((name) => [name, undefined])),
  };
}
