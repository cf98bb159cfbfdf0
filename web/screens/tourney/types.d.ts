// A tourney, as the routes give it. docs/server.md explains each field.
import type { Likeness, Play, Sheet } from "../../reports/types.js";

/** With the moves of its anticipations. */
export interface FullSheet extends Sheet {
  plays: Record<string, Play>;
}

export interface EntryVersion {
  saved: string;
  file: string;
  text: string;
  language: string;
  warnings: string[];
  fen?: string;
  fault?: string;
}

export interface Entry {
  number: number;
  composer: string;
  withdrawn: boolean;
  readable: boolean;
  corrections: number;
  distinction: string;
  comment: string;
  /** The first first. None if names are hidden. */
  versions: EntryVersion[];
  verdict?: {
    serial: number;
    digest: string;
    made: string;
    tolerate: string;
    stale: string[];
    sheets?: FullSheet[];
  };
}

export interface TourneyHead {
  id: number;
  name: string;
  saved: string;
  changed: string;
}

export interface Tourney extends TourneyHead {
  judge: string;
  preface: string;
  encoding: string;
  tolerate: string;
  indicators: boolean;
  order: number[];
  /** Null until the entries have been compared. */
  likenesses: Likeness[] | null;
  entries: Entry[];
}

export type Amendment = Partial<
  Pick<Tourney, "name" | "judge" | "preface" | "encoding" | "tolerate" | "indicators" | "order"> &
    Pick<Entry, "composer" | "distinction" | "comment" | "withdrawn"> & { entry: number }
>;

export interface Award {
  pgn: string;
  latex: string;
  studies: {
    number: number;
    distinction: string;
    composer: string;
    task: string;
    comment: string;
    play: Play;
  }[];
  left_out: number[];
}
