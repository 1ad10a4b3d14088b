import { Fragment, useContext } from "react";
import { baseNameOf } from "../../../model/paths.ts";
import type { Cluster } from "../../../views/galaxy/schema.ts";
import { type ModuleStatus, standingOf } from "../../learn/progress.ts";
import { componentHref, moduleHref, pageHref } from "../../routes.ts";
import { count } from "../../text/numbers.ts";
import { useProgress, useStarFile } from "../hooks.ts";
import type { StarNote } from "../sky-data.ts";
import { homesInUse } from "../starts.ts";
import { entering, movedTo } from "../view.ts";
import { brightestFirst, GalaxyContext, Rows, Sentence, StarRows, Title, To } from "./parts.tsx";

const STANDINGS: Partial<Record<ModuleStatus, string>> = {
  explored: "explored",
  understood: "understood",
  changed: "changed since you understood it",
};

function Trail({ clusters }: { clusters: Cluster[] }) {
  const { view } = useContext(GalaxyContext);
  return clusters.map(({ id, name }, depth) => (
    <Fragment key={id}>
      {depth > 0 && " / "}
      <To view={movedTo(view, { cluster: id })}>{name}</To>
    </Fragment>
  ));
}

export function StarPanel({ star }: { star: number }) {
  const { sky, view, home } = useContext(GalaxyContext);
  const { path, hash, lines, callers, cluster, language, test, generated } = sky.star(star);
  const note = useStarFile<StarNote>("notes", star).data;
  const standing = standingOf(useProgress(), path, hash);
  const commits = sky.history?.churn?.find(({ file }) => file === path)?.commits;
  const [uses, usedBy] = [sky.uses(star), sky.usedBy(star)];
  const isTest = (row: { star: number }) => !test && sky.star(row.star).test;
  return (
    <>
      <Title kind={<Trail clusters={sky.clustersAround(cluster)} />}>{baseNameOf(path)}</Title>
      <p className="path">{path}</p>
      {note && <Sentence text={note.summary} />}
      <p className="tags">
        {homesInUse(sky, home).includes(path) && <span className="tag accent">Home</span>}
        {generated && <span className="tag">generated</span>}
        {STANDINGS[standing] && (
          <span className={standing === "understood" ? "tag good" : "tag"}>{STANDINGS[standing]}</span>
        )}
        <span className="tag">{sky.languages.find(({ id }) => id === language)?.label ?? language}</span>
        <span className="tag">{count(lines, "line")}</span>
        <span className="tag">{count(callers, "caller")}</span>
        {commits && <span className="tag">{count(commits, "recent commit")}</span>}
        {sky.cycles
          .filter(({ stars }) => stars.includes(star))
          .map(({ id, name }) => (
            <To key={id} className="tag warn" view={movedTo(view, { cycle: id })}>
              {name}
            </To>
          ))}
      </p>
      <div className="actions">
        <To className="primary" view={entering(view, path)}>
          Enter
        </To>
        {!test && <To view={movedTo(view, { journey: path })}>Journey here</To>}
        <a href={moduleHref(path)}>Its page</a>
      </div>
      <StarRows title="It uses" rows={brightestFirst(sky, uses)} />
      <StarRows
        title="Used by"
        rows={brightestFirst(
          sky,
          usedBy.filter((row) => !isTest(row)),
        )}
      />
      <StarRows title="Tests that use it" rows={usedBy.filter(isTest)} />
      {uses.length + usedBy.length === 0 && <p className="quiet">No import or call joins it to another module.</p>}
    </>
  );
}

export function ClusterPanel({ cluster }: { cluster: Cluster }) {
  const { sky, view, home } = useContext(GalaxyContext);
  const index = sky.clusters.indexOf(cluster);
  const members = sky.stars.flatMap((star, at) =>
    sky.clustersAround(star.cluster).includes(cluster) ? { ...star, star: at } : [],
  );
  const above = sky.clustersAround(index).slice(0, -1);
  const start = homesInUse(sky, home).find((file) => above.length === 0 && members.some(({ path }) => path === file));
  const hasTour =
    sky.homes.some(({ file, program }) => file === start && program) && sky.tours.some((tour) => tour.home === start);
  return (
    <>
      <Title
        kind={
          above.length > 0 ? (
            <Trail clusters={above} />
          ) : cluster.program ? (
            "Program"
          ) : cluster.component ? (
            "Component"
          ) : (
            "Folder"
          )
        }
      >
        {cluster.name}
      </Title>
      <p className="tags">
        <span className="tag">{count(members.length, "module")}</span>
        <span className="tag">
          {count(
            members.reduce((sum, { lines }) => sum + lines, 0),
            "line",
          )}
        </span>
      </p>
      {(cluster.component || cluster.program || hasTour) && (
        <div className="actions">
          {hasTour && <To view={movedTo(view, { tour: "0", home: start })}>Its guided tour</To>}
          {cluster.program && <a href={pageHref(`programs/${cluster.program}/`)}>Its page</a>}
          {cluster.component && <a href={componentHref(cluster.component)}>Its page</a>}
        </div>
      )}
      <Rows title="Parts">
        {sky.clusters
          .filter(({ parent }) => parent === index)
          .sort((a, b) => b.stars - a.stars)
          .map(({ id, name, stars }) => (
            <li key={id}>
              <To view={movedTo(view, { cluster: id })}>{name}</To> <small>{count(stars, "module")}</small>
            </li>
          ))}
      </Rows>
      <StarRows
        title="Modules"
        rows={brightestFirst(
          sky,
          members.map(({ star, callers }) => ({ star, note: count(callers, "caller") })),
        )}
      />
    </>
  );
}
