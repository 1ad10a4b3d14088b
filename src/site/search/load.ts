import { downloadJson } from "../browser/download.ts";
import { INDEX_FILE, type SearchIndex, type ShardedList, shardFile } from "./format.ts";

/** Written once for the whole site, by pages/search.json.ts. */
export interface SearchSettings {
  languages: { id: string; label: string }[];
  components: { id: string; label: string }[];
  categories: { id: string; label: string }[];
  tags: { id: string; label: string }[];
}

/** Like `memoize`, but a failed download is tried again. */
export function cached<T>(load: (route: string) => Promise<T>): (route: string) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (route) => {
    const known = answers.get(route);
    if (known) return known;
    const answer = load(route);
    answers.set(route, answer);
    answer.catch(() => answers.delete(route));
    return answer;
  };
}

export const loadJson = cached(downloadJson) as <T>(route: string) => Promise<T>;

export const loadSettings = (): Promise<SearchSettings> => loadJson("search.json");

export const loadIndex = (): Promise<SearchIndex> => loadJson(INDEX_FILE);

export async function loadItem<Item>({ folder, perShard }: ShardedList<Item>, at: number): Promise<Item> {
  const shard = await loadJson<Item[]>(shardFile(folder, Math.floor(at / perShard)));
  return shard[at % perShard] as Item;
}
