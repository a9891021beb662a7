/** Goes back only to the last wildcard, so the cost is at most the product of the two lengths. */
function fits<Part>(
  pattern: ArrayLike<Part>,
  parts: ArrayLike<Part>,
  wildcard: Part,
  same: (wanted: Part, part: Part) => boolean,
): boolean {
  let [at, index, star, resumed] = [0, 0, -1, 0];
  while (index < parts.length) {
    if (pattern[at] === wildcard) [star, resumed] = [at++, index];
    else if (at < pattern.length && same(pattern[at]!, parts[index]!)) [at, index] = [at + 1, index + 1];
    else if (star >= 0) [at, index] = [star + 1, ++resumed];
    else return false;
  }
  while (pattern[at] === wildcard) at++;
  return at === pattern.length;
}

const nameFits = (pattern: string, name: string): boolean =>
  fits(pattern, name, "*", (wanted, letter) => wanted === "?" || wanted === letter);

/** `*` and `?` stay within a name, and `**` stands for any number of names. */
export const globMatches = (glob: string, path: string): boolean =>
  fits(glob.split("/"), path.split("/"), "**", nameFits);
