import { append, memoize } from "../../model/collections.ts";
import type { Index, IndexEntry, Questions } from "../../model/questions.ts";
import { pairKey, pairOf } from "../../model/questions.ts";
import type { Ledger, LedgerQuestion } from "../../store/ledger.ts";
import { trackedByKey } from "../../store/reads.ts";
import { asQuietTask } from "../evaluation/memo.ts";

/**
 * Wraps the ledger so that each question runs as a `MemoTask` of its own, and gives the same result whoever asks first.
 */
export class LedgerQuestions implements Questions {
  constructor(private readonly ledger: Ledger) {}

  input<T>(name: string, read: (key: string) => T): LedgerQuestion<T> {
    return this.ledger.define("input", name, read);
  }

  saved<T>(name: string, compute: (key: string) => T): LedgerQuestion<T> {
    return this.ledger.define("saved", name, (key) => asQuietTask(() => compute(key)));
  }

  unsaved<T>(name: string, compute: (key: string) => T): LedgerQuestion<T> {
    return this.ledger.define("unsaved", name, (key) => asQuietTask(() => compute(key)));
  }

  index<T>(
    name: string,
    filesOf: (group: string) => readonly string[],
    itemsOf: (path: string, group: string) => readonly (readonly [string, T])[],
  ): Index<T> {
    const all = this.unsaved(`${name}: all`, (group) => {
      const found = new Map<string, IndexEntry<T>[]>();
      for (const path of filesOf(group))
        for (const [key, item] of itemsOf(path, group)) append(found, key, { path, item });
      return found;
    });
    return {
      isEmpty: this.saved(`${name}: none`, (group) => all(group).size === 0),
      lookUp: (way, summarise) => {
        const ask = this.ledger.define("saved", `${name}: ${way}`, (pair) => {
          const [group, key] = pairOf(pair);
          return summarise(all(group).get(key) ?? []);
        });
        const inGroup = memoize((group: string) => trackedByKey((key: string) => ask(pairKey(group, key))));
        return (group, key) => inGroup(group)(key);
      },
    };
  }
}
