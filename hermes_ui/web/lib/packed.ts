// A table without its keys: a perfect hash. The page has the English already, so its first strings come in one.
// A key that was not packed finds some other key's value.

/** Buckets, each with the seed that gives every key in it a place of its own. */
export type Packed<Value> = [seed: number, ...values: Value[]][];

const FIRST_SEED = 2;
const PER_BUCKET = 4;

const place = (key: string, seed: number, places: number) =>
  [...key].reduce((sum, letter) => (sum * (seed + 250) + letter.charCodeAt(0)) % 60_466_169, 1) % places;

export function lookUp<Value>(table: Packed<Value>, key: string): Value | undefined {
  const [seed = 0, ...values] = table[place(key, 1, table.length)] ?? [];
  return values[place(key, seed, values.length)];
}

/** For the build. */
export function pack<Value>(entries: [string, Value][]): Packed<Value> {
  const length = Math.ceil(entries.length / PER_BUCKET);
  return Array.from({ length }, (_, bucket) => {
    const mine = entries.filter(([key]) => place(key, 1, length) === bucket);
    for (let seed = FIRST_SEED; ; seed++) {
      const placed = new Map(mine.map(([key, value]) => [place(key, seed, mine.length), value]));
      if (placed.size === mine.length) return [seed, ...mine.map((_, at) => placed.get(at) as Value)];
    }
  });
}
