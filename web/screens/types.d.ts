// What the routes take and give. docs/server.md explains each field.
import type { Play, Sheet } from "../reports/types.js";

export interface WrittenNode {
  parent?: number;
  /** Such as "Kb6b5" or "Pc7c8R". */
  move?: string;
  nags?: number[];
  before?: string;
  comment?: string;
}

/** Never changed in place, so that the history can share it. */
export interface Study {
  fen: string;
  goal: string;
  tags: Record<string, string>;
  nodes: WrittenNode[];
}

export interface Played extends Play {
  title: string;
  /** Why the position is illegal. */
  fault?: string;
}

export interface Version {
  id: number;
  version: number;
  saved: string;
  study?: Study;
  play?: Played;
  /** With an illegal position too, and with the moves that cannot be played. */
  whole_pgn?: string;
  damage?: string;
  /** In the list of the latest versions, if one is stored. */
  verdict?: { verdict: string; opinion: string | null; task?: string };
}

export interface LegalMove {
  san: string;
  squares: string;
  result?: string;
  dtz?: number;
}

export interface Look {
  fen: string;
  zugzwang: boolean;
  result?: string;
  dtz?: number;
  /** In words. */
  depth?: string;
  moves: LegalMove[];
  /** The address of a server that gave results. */
  online?: string;
  opinion?: { text: string; moves?: { san: string; mate?: number; centipawns?: number }[] };
}

export interface Judgement {
  sheet: Sheet;
  plays: Record<string, Play>;
}

export interface Placement {
  square: string;
  verdict: string;
  keeps_solution: boolean;
}

export interface JobState {
  state: "running" | "done" | "stopped" | "failed";
  task: string;
  fraction: number;
  warnings: string[];
  news: unknown[];
  result?: unknown;
  error?: string;
}

export interface JobSummary {
  job: string;
  kind: string;
  title: string;
  subject: { study?: Study; tourney?: number; anonymize?: boolean } | null;
  state: JobState["state"];
  task: string;
  fraction: number;
  seconds: number;
}

export interface Screen {
  element: HTMLElement;
  /** Each time that it comes into view. */
  enter?: () => void;
}
