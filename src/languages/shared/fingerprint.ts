const hex = (half: number): string => (half >>> 0).toString(16).padStart(8, "0");

/** A quick 64-bit hash of a stream of tokens. It tells edits apart; it is no defence against an adversary. */
export class Fingerprint {
  private low = 0x811c9dc5 | 0;
  private high = 0x9e3779b9 | 0;

  /** Adds a token, or the one that stands in a text from `start` to `end`. */
  add(text: string, start = 0, end = text.length): void {
    let { low, high } = this;
    for (let index = start; index <= end; index++) {
      // A closing 0 keeps "ab", "c" apart from "a", "bc".
      const unit = index < end ? text.charCodeAt(index) : 0;
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul((high ^ unit) + (high >>> 15), 0x5bd1e995);
    }
    this.low = low;
    this.high = high;
  }

  digest(): string {
    return hex(this.high) + hex(this.low);
  }
}
