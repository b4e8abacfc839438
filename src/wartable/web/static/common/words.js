/** Small pieces of wording. */

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} length */
export const inches = (length) => `${Number(length.toFixed(1))}"`;

/**
 * A name cut to a length. A number at its end is what tells it from its twin, and is kept.
 * @param {string} name
 * @param {number} longest
 */
export function shortened(name, longest) {
  if (name.length <= longest) return name;
  const number = name.match(/ \d+$/)?.[0] ?? "";
  return `${name.slice(0, longest - number.length - 1).trimEnd()}…${number}`;
}
