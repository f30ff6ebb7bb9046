// An SDK that misses the scripted model's address must fail here, and not call its provider.
const { fetch } = globalThis;
globalThis.fetch = async (target, options) => {
  const { hostname } = new URL(target.url ?? target);
  if (hostname !== '127.0.0.1') throw new Error(`Tests stay on loopback, but something asked for ${hostname}`);
  return fetch(target, options);
};
