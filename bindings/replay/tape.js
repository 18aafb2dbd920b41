// Reads what tape.c wrote. The two make the same guesses, step for step.

/**
 * @typedef {object} Tape
 * @property {number} length how many numbers it holds
 * @property {number[]} sizes how many values a record of each form has
 * @property {string} bytes in base 64
 */

const MOOD_MISSED = 1;
const MOOD_DOWN = 2;
const MOODS = 4;
const TAPE_WIDTHS = 12;
const EVEN_ODDS = 32768;
const LEARNING_SHIFT = 5;

class BitReader {
  /** @param {string} base64 */
  constructor(base64) {
    this.bytes = atob(base64);
    this.at = 0;
    /** The coder's interval and the point within it: low, high, code. */
    this.state = Uint32Array.of(0, 0xffffffff, 0);
    this.even = new Uint16Array(1);
    while (this.at < 4) this.state[2] = (this.state[2] << 8) | this.bytes.charCodeAt(this.at++);
  }

  /**
   * @param {Uint16Array} odds
   * @param {number} index
   */
  bit(odds, index) {
    const state = this.state;
    const chance = odds[index];
    const middle = state[0] + Math.floor(((state[1] - state[0]) * chance) / 65536);
    const bit = state[2] <= middle;
    if (bit) state[1] = middle;
    else state[0] = middle + 1;
    odds[index] += bit ? (65535 - chance) >> LEARNING_SHIFT : -(chance >> LEARNING_SHIFT);
    while ((state[0] ^ state[1]) >>> 24 === 0) {
      state[0] <<= 8;
      state[1] = (state[1] << 8) | 0xff;
      state[2] = (state[2] << 8) | this.bytes.charCodeAt(this.at++);
    }
    return bit;
  }

  plainBit() {
    this.even[0] = EVEN_ODDS;
    return this.bit(this.even, 0);
  }
}

/**
 * Every record in turn: the number of its form, then its values.
 * @param {Tape} tape
 */
function readTape({ length, sizes, bytes }) {
  const reader = new BitReader(bytes);
  let channels = 1; // the first is for forms that come as a surprise
  const firstChannel = sizes.map((size) => (channels += size) - size);
  const last = new Int32Array(channels);
  const slope = new Int32Array(channels);
  const moods = new Uint8Array(channels);
  const [missOdds, downOdds, widthOdds] = [MOODS, MOODS, TAPE_WIDTHS].map((each) =>
    new Uint16Array(channels * each).fill(EVEN_ODDS),
  );

  /** @param {number} channel */
  function readSize(channel) {
    let more = 0;
    while (reader.bit(widthOdds, channel * TAPE_WIDTHS + Math.min(more, TAPE_WIDTHS - 1))) more++;
    let size = 1;
    while (more--) size = (size << 1) | Number(reader.plainBit());
    return size;
  }

  /** @param {number} channel */
  function readNumber(channel) {
    const mood = channel * MOODS + moods[channel];
    if (reader.bit(missOdds, mood)) {
      const down = reader.bit(downOdds, mood);
      slope[channel] += down ? -readSize(channel) : readSize(channel);
      moods[channel] = MOOD_MISSED | (down ? MOOD_DOWN : 0);
    } else {
      moods[channel] &= MOOD_DOWN;
    }
    last[channel] += slope[channel];
    return last[channel];
  }

  const successors = sizes.map((_, form) => form + 1);
  const sameOdds = new Uint16Array(sizes.length).fill(EVEN_ODDS);
  const numbers = new Int32Array(length);
  for (let at = 0, form = 0; at < length; ) {
    if (!reader.bit(sameOdds, form)) successors[form] = readNumber(0);
    numbers[at++] = form = successors[form];
    for (let i = 0; i < sizes[form]; i++) numbers[at++] = readNumber(firstChannel[form] + i);
  }
  return numbers;
}
