// What each route and job takes and gives. The tests hold the server's real answers against these.
import type { FamilyPage, Play, SearchPage } from "../reports/types.js";
import type * as Fields from "./fields.js";
import type { Amendment, Award, FullSheet, Tourney, TourneyHead } from "./tourney/types.js";
import type {
  JobState,
  JobSummary,
  Judgement,
  Look,
  Placement,
  Played,
  Study,
  Version,
} from "./types.js";

type Nothing = Record<string, never>;
type Warned<Answer> = Answer & { warnings: string[] };

/** Beside a file. */
export interface Upload {
  name: string;
  language: string;
  encoding: string;
}

export interface About {
  version: string;
  most_study_file_bytes: number;
  most_collection_bytes: number;
}

export interface Routes {
  "GET about": { takes: Nothing; gives: About };
  "GET position": { takes: { fen: string }; gives: Look };
  "POST read": { takes: Upload; gives: Warned<{ study: Study }> };
  "POST moves": {
    takes: { fen: string; text: string; language: string };
    gives: Warned<{ study: Study }>;
  };
  "POST play": { takes: { study: Study }; gives: Played };
  "GET studies": { takes: { tolerate?: string }; gives: Warned<{ versions: Version[] }> };
  "GET studies/ID": {
    takes: { id: number; most?: number; below?: number };
    gives: Warned<{ versions: Version[] }>;
  };
  "POST studies": {
    takes: { study: Study; id?: number; version?: number };
    gives: Warned<{ id: number; version: number }>;
  };
  "DELETE studies/ID": { takes: { id: number }; gives: Nothing };
  "POST tourneys": { takes: Upload; gives: Warned<{ id: number }> };
  "GET tourneys": {
    takes: Nothing;
    gives: Warned<{ tourneys: TourneyHead[] }>;
  };
  "POST tourneys/new": { takes: { name: string }; gives: Warned<{ id: number }> };
  "GET tourneys/ID": {
    takes: { id: number; anonymize: boolean; known: number };
    gives: Warned<Tourney>;
  };
  "POST tourneys/ID": { takes: { id: number } & Amendment; gives: Nothing };
  "POST tourneys/ID/entries": {
    takes: { id: number; name: string; language: string; corrects?: number };
    gives: Warned<{ numbers: number[] }>;
  };
  "GET tourneys/ID/award": { takes: { id: number }; gives: Warned<Award> };
  "DELETE tourneys/ID": { takes: { id: number }; gives: Nothing };
  "GET runs": {
    takes: Nothing;
    gives: { runs: { id: number; created: string; command: string; candidates: number }[] };
  };
  "DELETE runs/ID": { takes: { id: number }; gives: Nothing };
  "GET backup": { takes: Nothing; gives: Warned<{ text: string }> };
  "POST backup": {
    takes: Upload;
    gives: Warned<{ studies: number; tourneys: number; already_there: number }>;
  };
  "GET jobs": { takes: Nothing; gives: { jobs: JobSummary[] } };
  "POST jobs/ID": { takes: { id: keyof Jobs }; gives: { job: string } };
  "GET jobs/ID": { takes: { id: string; heard?: number }; gives: JobState };
  "DELETE jobs/ID": { takes: { id: string }; gives: Nothing };
}

export interface Finds {
  finds: { title: string; is_opinion: boolean; play: Play; point?: string; knowledge?: string }[];
  left_out: string[];
  why_none?: string;
}

export interface Checked {
  errors: string[];
  plays: Record<string, Play>;
  pgn: string;
  html: string;
}

/** Of an exact answer past the tables. */
export interface Quote {
  is_possible: boolean;
  text: string;
}

interface Job<Takes, Gives, News = never> {
  takes: Takes;
  gives: Gives;
  news: News;
}

type Near = { study: Study; opinions: boolean };

export interface Jobs {
  position: Job<{ fen: string; online?: boolean }, Look>;
  verdict: Job<
    { study: Study; tolerate: string; exact: boolean; online?: boolean },
    Judgement,
    { cost?: Quote; exact_part?: Judgement }
  >;
  placements: Job<
    { study: Study; man: string; from?: string; tolerate: string },
    Nothing,
    Placement
  >;
  neighbours: Job<Near & Fields.Neighbours, Finds>;
  introductions: Job<Near & Fields.Introductions, Finds>;
  compose: Job<{ study: Study } & Fields.Compose, Finds, Finds>;
  estimate: Job<
    Fields.Family,
    {
      positions: number;
      tiles_to_solve: number;
      memory_bytes: number;
      disk_bytes: number;
      caution: string;
      time: string;
    },
    { command: string }
  >;
  family: Job<Fields.Family, { page: FamilyPage; run?: number }>;
  report: Job<{ run: number }, { page: FamilyPage; run: number }>;
  check: Job<
    { tourney: number; again?: boolean; online?: boolean } & Fields.Check,
    Checked,
    FullSheet
  >;
  corpus: Job<
    Nothing,
    {
      studies: number;
      half_point: number;
      full_point: number;
      built_in_zugzwangs: number;
      file_bytes: number;
      by_origin: Record<string, number>;
    }
  >;
  import: Job<
    Upload,
    Warned<{ imported: number; duplicates: number; rejected: number; rejections: string[] }>
  >;
  remove: Job<{ from: string }, { removed: number }>;
  search: Job<Fields.Search, SearchPage>;
  tables: Job<
    Nothing,
    {
      data_dir: string;
      tables: { material: string; bytes: number }[];
      damaged_files: unknown[];
      store: { limit: number | null; kept_bytes: number; droppable_bytes: number };
    }
  >;
  prune: Job<{ material: string } | { all: true }, object>;
  limit: Job<{ bytes: number } | { none: true }, object>;
}
