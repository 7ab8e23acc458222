/**
 * How many words two texts begin with alike, and how many of the rest they end with.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedEnds(one, other) {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && one[head] === other[head]) head++;
  while (head + tail < shortest && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return { head, tail };
}
