import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { namesOf } from "../../rule.ts";
import { perProgram, saved } from "./memos.ts";

// Searches of a whole program. Whoever uses one rests on the files in which it found something, and on no others.

export const productFiles = (program: LinkedProgram, family: string): SourceFile[] =>
  program.files.filter((file) => file.family === family && !file.test);

const filesThatCall = saved("files that call", (program, familyAndNames) => {
  const [family = "", ...names] = familyAndNames.split(" ");
  const wanted = new Set(names);
  return productFiles(program, family).flatMap((file) =>
    program.sitesNamed(file, wanted).length > 0 ? file.path : [],
  );
});

/** The calls of some names in all of a family's product code. */
export function productCalls(program: LinkedProgram, family: string, names: string): Site[] {
  const wanted = new Set(namesOf(names));
  return filesThatCall(program, [family, ...wanted].join(" "))
    .flatMap((path) => program.file(path) ?? [])
    .flatMap((file) => program.sitesNamed(file, wanted));
}

/** Stands for some code in a saved result. */
export const addressOf = ({ key }: Code): string => key.address ?? "";

export const codeAt = (program: LinkedProgram, addresses: string[]): Code[] =>
  addresses.flatMap((address) => program.codeAt(address) ?? []);

/** Finds the symbols of a family's product code that pass a test. What is found is saved under `label`. */
export function productSymbols(
  label: string,
  family: string,
  isWanted: (code: Code) => boolean,
): (program: LinkedProgram) => Code[] {
  const inFile = saved(`${label} of a file`, (program, path) =>
    (program.file(path)?.symbols ?? []).filter(isWanted).map(addressOf),
  );
  const all = saved(label, (program) => productFiles(program, family).flatMap(({ path }) => inFile(program, path)));
  return (program) => codeAt(program, all(program));
}

/** Looks up the symbols of a family's product code by a key, which `keysIn` gives for those of one file. */
export function symbolsByKey(
  label: string,
  family: string,
  keysIn: (file: SourceFile) => [key: string, code: Code][],
): (program: LinkedProgram, key: string) => Code[] {
  const inFile = saved(`${label} of a file`, (program, path) => {
    const file = program.file(path);
    return (file ? keysIn(file) : []).map(([key, code]) => ({ key, address: addressOf(code) }));
  });
  const index = perProgram((program) =>
    groupBy(
      productFiles(program, family).flatMap(({ path }) => inFile(program, path)),
      ({ key }) => key,
    ),
  );
  const withKey = saved(label, (program, key) => (index(program).get(key) ?? []).map(({ address }) => address));
  return (program, key) => codeAt(program, withKey(program, key));
}
