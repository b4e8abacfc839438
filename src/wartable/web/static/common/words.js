/** Small pieces of wording. */

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} length */
export const inches = (length) => `${Number(length.toFixed(1))}"`;

/** @param {string[]} names Without any word that over a third of them share, such as "Squad". */
export function inBrief(names) {
  const split = names.map((name) => name.split(" "));
  const isCommon = (/** @type {string} */ word) =>
    /\D/.test(word) && split.filter((words) => words.includes(word)).length > Math.max(names.length / 3, 2);
  return split.map((words) => {
    const kept = words.filter((word) => !isCommon(word));
    return (kept.some((word) => /\D/.test(word)) ? kept : words).join(" ");
  });
}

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

/** @param {number} chance Never rounded to a certainty. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
