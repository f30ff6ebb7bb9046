// The table of programs is split into pages, so that the hook reads only a little of it.
const PAGE_COUNT = 32;

const pageNumbered = (number) => `./programs-${number % PAGE_COUNT}.json`;

/** Only the first letter counts, so `mkfs.*` is on the same page as `mkfs.ext4`. */
export const pageOf = (name) => pageNumbered(name.codePointAt(0) ?? 0);

/** Each page's file, and the places that it lists. */
export function pagesOf(places) {
  return Array.from({ length: PAGE_COUNT }, (_, number) => {
    const page = pageNumbered(number);
    const narrowed = places.map((place) => ({ ...place, names: place.names.filter((name) => pageOf(name) === page) }));
    return [page, narrowed.filter(({ names }) => names.length > 0)];
  });
}
