import { append, groupBy, memoize } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { CobolProcedure, CobolProgram, DataItem, Name } from "../syntax/tree.ts";

const NAMESAKES = new Limit(8, "declarations that fit one name in a program", "it leads to only some of them");

function isQualifiedBy(item: DataItem, qualifiers: string[]): boolean {
  let matched = 0;
  for (let group = item.parent; group; group = group.parent) if (group.name?.word === qualifiers[matched]) matched++;
  return matched + Number(item.file !== undefined && item.file === qualifiers[matched]) >= qualifiers.length;
}

/** Each item by its name alone, and by its name with that of each group or file around it. */
function itemsByName({ items }: CobolProgram): Map<string, DataItem[]> {
  const found = new Map<string, DataItem[]>();
  const plain = groupBy(items, ({ name }) => name?.word ?? "");
  for (const [word, namesakes] of plain) {
    found.set(word, namesakes);
    for (const item of word && namesakes.length > 1 ? namesakes : []) {
      const around = new Set([item.file]);
      for (let group = item.parent; group; group = group.parent) around.add(group.name?.word);
      for (const name of around) if (name) append(found, `${word} ${name}`, item);
    }
  }
  return found;
}

/** Looks up the data items and procedures of the programs in one file. */
export class Names {
  private readonly itemsOf = memoize(itemsByName);
  private readonly itemsFitting = memoize((program: CobolProgram) =>
    memoize((written: string): DataItem[] => {
      const [word = "", ...qualifiers] = written.split(" ");
      for (let at: CobolProgram | undefined = program; at; at = at.parent) {
        const items = this.itemsOf(at);
        const found = (items.get(`${word} ${qualifiers[0]}`) ?? items.get(word) ?? []).filter(
          (item) => (at === program || item.isGlobal) && isQualifiedBy(item, qualifiers),
        );
        if (found.length > 0) return NAMESAKES.cut(found);
      }
      return [];
    }),
  );
  private readonly proceduresOf = memoize(({ procedures }: CobolProgram) => {
    const named = procedures.slice(1);
    return {
      anywhere: groupBy(named, ({ name }) => name?.word),
      inSection: groupBy(named, ({ name, section }) => `${name?.word} ${section?.name?.word ?? ""}`),
    };
  });

  /** A program sees its own items, and the `GLOBAL` ones of those around it. */
  items(program: CobolProgram, { token, qualifiers }: Name): DataItem[] {
    return token.kind === "literal" ? [] : this.itemsFitting(program)([token.word, ...qualifiers].join(" "));
  }

  /** A paragraph of the same section comes first. */
  procedures(program: CobolProgram, from: CobolProcedure, { token, qualifiers: [qualifier] }: Name): CobolProcedure[] {
    const { anywhere, inSection } = this.proceduresOf(program);
    const section = qualifier ?? (from.kind === "section" ? from : from.section)?.name?.word ?? "";
    return NAMESAKES.cut(
      inSection.get(`${token.word} ${section}`) ?? (qualifier ? [] : (anywhere.get(token.word) ?? [])),
    );
  }
}
