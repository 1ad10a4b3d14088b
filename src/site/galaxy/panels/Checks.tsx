import { useContext, useEffect, useRef } from "react";
import { setUpChecks } from "../../learn/checks.ts";
import { useFile } from "../hooks.ts";
import { GalaxyContext } from "./parts.tsx";

/** `galaxy/checks.json.gz`: the questions of each stop, in the markup that its page has. */
export type StopChecks = [file: string, markup: string][];

function Questions({ file, markup }: { file: string; markup: string }) {
  const { sky } = useContext(GalaxyContext);
  const section = useRef<HTMLElement>(null);
  // The pages' own script runs the questions, so React leaves the inside of the section alone.
  useEffect(() => {
    if (!section.current) return;
    section.current.innerHTML = `<h3>Quiz</h3><div>${markup}</div>`;
    return setUpChecks(section.current);
  }, [markup]);
  return (
    <section className="checks" data-module={file} data-hash={sky.stars[sky.starOf(file) ?? -1]?.hash} ref={section} />
  );
}

export function Checks({ file }: { file: string }) {
  const { data, failed } = useFile<StopChecks>("checks");
  const [, markup] = data?.find(([each]) => each === file) ?? [];
  if (failed) return <p className="quiet">The quiz could not be fetched. Reload the page to try again.</p>;
  if (!data) return null;
  return markup ? (
    <Questions key={file} file={file} markup={markup} />
  ) : (
    <p className="quiet">No questions: too little is certain here for a fair one.</p>
  );
}
