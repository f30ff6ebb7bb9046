export type Layer = Record<string, unknown>;

/** Later layers win, key by key. */
export function merged(...layers: readonly Layer[]): Layer {
  const result: Layer = {};
  for (const [key, value] of layers.flatMap(Object.entries)) {
    const earlier = result[key];
    if (value !== undefined) result[key] = isLayer(value) && isLayer(earlier) ? merged(earlier, value) : value;
  }
  return result;
}

export function layerWith(setting: string, value: unknown): Layer {
  return setting.split('.').reduceRight((inner, key) => ({ [key]: inner }), value) as Layer;
}

export function valueAt(layer: unknown, setting: string): unknown {
  return setting.split('.').reduce((inner, key) => (isLayer(inner) ? inner[key] : undefined), layer);
}

function isLayer(value: unknown): value is Layer {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
