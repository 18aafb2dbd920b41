// Reads what tape.c wrote. The two make the same guesses, step for step.

/**
 * @typedef {object} Tape
 * @property {number} length how many numbers it holds
 * @property {number[]} sizes how many values a record of each form has
 * @property {string} digits how far each guess was out
 */

const TAPE_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * Each record in turn: the number of its form, then its values.
 * @param {Tape} tape
 */
function readTape({ length, sizes, digits }) {
  const numbers = new Int32Array(length);
  for (let at = 0, read = 0; read < digits.length; ) {
    let number = 0;
    for (let digit = 32, unit = 1; digit >= 32; unit *= 32) {
      digit = TAPE_DIGITS.indexOf(digits[read++]);
      number += (digit % 32) * unit;
    }
    if (number % 2) at += (number + 1) / 2;
    else numbers[at++] = number % 4 ? -(number + 2) / 4 : (number + 4) / 4;
  }

  // So far these are differences, and adding each guess makes them values.
  const successors = sizes.map((_, form) => form + 1);
  const latest = new Int32Array(sizes.length);
  const beforeLatest = new Int32Array(sizes.length);
  for (let at = 0, form = 0; at < length; at += 1 + sizes[form]) {
    numbers[at] += successors[form];
    successors[form] = numbers[at];
    form = numbers[at];
    const [last, before] = [latest[form], beforeLatest[form]];
    for (let i = 0; last && i < sizes[form]; i++) numbers[at + 1 + i] += 2 * numbers[last + i] - numbers[before + i];
    beforeLatest[form] = last || at + 1;
    latest[form] = at + 1;
  }
  return numbers;
}
