/** A quick 64-bit hash of a stream of tokens. It tells edits apart; it is no defence against an adversary. */
export class Fingerprint {
  private low = 0x811c9dc5;
  private high = 0x9e3779b9;

  add(token: string): void {
    let { low, high } = this;
    for (let index = 0; index <= token.length; index++) {
      // The unit past the end reads as 0, which keeps "ab", "c" apart from "a", "bc".
      const unit = token.charCodeAt(index) | 0;
      low = Math.imul(low ^ unit, 0x01000193);
      high = Math.imul((high ^ unit) + (high >>> 15), 0x5bd1e995);
    }
    this.low = low;
    this.high = high;
  }

  digest(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
