export async function timed(action) {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

/** The actions take turns, so that a busy machine slows both alike. */
export async function medians(rounds, ...actions) {
  const times = actions.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, action] of actions.entries()) times[index].push(await timed(action));
  }
  return times.map(median);
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

export function report(name, floorName, goal, [ours, floor]) {
  console.log(
    `${name}: ${ours.toFixed(1)} ms, ${(ours / floor).toFixed(2)} times ${floorName} at ${floor.toFixed(1)} ms (goal: ${goal})`,
  );
}
