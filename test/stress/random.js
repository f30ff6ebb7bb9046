/** Numbers from 0 to 1, the same on every run with the same `SEED`. */
export function seededRandom() {
  let state = Number(process.env.SEED ?? 1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
