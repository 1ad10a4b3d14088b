import { createContext, type ReactNode, useContext, useState } from "react";
import { by } from "../../../model/collections.ts";
import { count, number } from "../../text/numbers.ts";
import type { Go } from "../hooks.ts";
import type { Sky, StarNeighbour } from "../sky.ts";
import { focusedOn, hashOf, type View } from "../view.ts";

/** What every part of the panel knows. */
export const GalaxyContext = createContext(undefined as unknown as { sky: Sky; view: View; go: Go; home?: string });

const SHOWN = 8;

export function To({ view, className, children }: { view: View; className?: string; children: ReactNode }) {
  return (
    <a className={className} href={hashOf(view)}>
      {children}
    </a>
  );
}

export function Title({ kind, children }: { kind: ReactNode; children: ReactNode }) {
  return (
    <header>
      <small>{kind}</small>
      <h2>{children}</h2>
    </header>
  );
}

/** Names between backticks are code, and all else is plain text. */
export function Sentence({ text }: { text: string }) {
  const parts = [...text.matchAll(/`+([^`]+)`+|[^`]+/g)];
  return <p>{parts.map(({ 0: whole, 1: code, index }) => (code ? <code key={index}>{code}</code> : whole))}</p>;
}

/** A heading with its count over a list, of which the first few show. Nothing if it is empty. */
export function Rows({ title, total, children }: { title: string; total?: number; children: ReactNode[] }) {
  const [isOpen, setOpen] = useState(false);
  const isCut = !isOpen && children.length > SHOWN + 2;
  if (children.length === 0) return null;
  return (
    <section>
      <h3>
        {title} <small>{number(total ?? children.length)}</small>
      </h3>
      <ul>{isCut ? children.slice(0, SHOWN) : children}</ul>
      {isCut && (
        <button type="button" className="more" onClick={() => setOpen(true)}>
          {number(children.length - SHOWN)} more
        </button>
      )}
    </section>
  );
}

function StarLink({ star }: { star: number }) {
  const { sky, view } = useContext(GalaxyContext);
  const { path, name } = sky.star(star);
  return (
    <a href={hashOf(focusedOn(view, path))} title={path}>
      <code>{name}</code>
    </a>
  );
}

export const Possible = () => <span className="tag maybe">possible</span>;

export type StarRow = Pick<StarNeighbour, "star"> & { certain?: boolean; note?: string };

export function StarRows({ title, rows, total }: { title: string; rows: StarRow[]; total?: number }) {
  return (
    <Rows title={title} total={total}>
      {rows.map(({ star, certain = true, note }) => (
        <li key={star}>
          <StarLink star={star} /> {!certain && <Possible />} {note && <small>{note}</small>}
        </li>
      ))}
    </Rows>
  );
}

/** Certain ones first, and of those the most called; generated code last. */
export const brightestFirst = <T extends StarRow>(sky: Sky, rows: T[]): T[] =>
  rows.toSorted(
    by(
      ({ certain = true }) => Number(!certain),
      ({ star }) => Number(sky.star(star).generated ?? false),
      ({ star }) => -sky.star(star).callers,
    ),
  );

export function Stepper({
  noun,
  at,
  last,
  viewAt,
}: {
  noun: string;
  at: number;
  last: number;
  viewAt(at: number): View;
}) {
  const { go } = useContext(GalaxyContext);
  const button = (label: string, to: number, className?: string) => {
    const isOff = to < 0 || to > last;
    // A disabled button would drop the keyboard's focus.
    return (
      <button type="button" className={className} aria-disabled={isOff} onClick={() => isOff || go(viewAt(to))}>
        {label}
      </button>
    );
  };
  return (
    <div className="actions stepper">
      {button("Back", at - 1)}
      <small>{at > 0 ? `${noun} ${at} of ${last}` : count(last, noun.toLowerCase())}</small>
      {button(at > 0 ? "Next" : "Start", at + 1, "primary")}
    </div>
  );
}
