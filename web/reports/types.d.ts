// The data in a page. Each `report` is what --json prints; the rest is what only a page needs.

export type Histogram = Record<string, number>;

/** A position of a game. The root, at index 0, has no move; a parent comes before its children. */
export interface PlayNode {
  fen: string;
  parent?: number;
  san?: string;
  /** Such as "e2e4". */
  squares?: string;
  mark?: string;
  before?: string;
  comment?: string;
  /** Why the move is left out of the notation, and shown only beside the move it rivals. */
  aside?: string;
  /** What miner says before and after the move; `before` and `comment` are the author's. */
  lead?: string;
  remark?: string;
  /** The move is miner's, not the author's. */
  found?: boolean;
  /** It begins a variation, though the line has no other move here. */
  apart?: boolean;
  standing?: string;
  fault?: "exact" | "opinion";
  /** On the live board: its node in the study that is being edited. */
  source?: number;
}

export interface Play {
  nodes: PlayNode[];
  pgn: string;
  /** The node to show first. */
  opens_at?: number;
}

export interface Heading {
  composers: string[];
  year: number | null;
  source: string;
}

export interface Anticipation extends Heading {
  id: number;
  title: string;
  ply: number;
  position: string;
  known_position: string;
  text: string;
}

/** Its `id` is the number of the other entry. */
export interface Likeness extends Anticipation {
  entry: number;
}

export interface Candidate {
  rank: number;
  group_size: number;
  fen: string;
  gbr: string;
  dtz: number;
  key: string;
  only_moves: number;
  unique_moves: number;
  score?: number;
  task: string;
  measures: string;
  marked_line: string;
  point?: string;
  themes: string[];
  anticipations: Anticipation[];
  play: Play;
}

/** For each square from a1 to h8: null if illegal, else the outcome from -2 to 2, and the DTZ. */
export type KingMap = ([number, number] | null)[];

export interface Idea extends Candidate {
  king_maps?: { white: KingMap; black: KingMap };
  variants: Candidate[];
  /** Its own themes, and those of all its variants. */
  group_themes: string[];
}

export interface Outcomes {
  positions: number;
  wins: number;
  draws: number;
  losses: number;
}

interface AnyPage {
  version: string;
  /** By the id of a corpus entry, or by FEN. */
  plays: Record<string, Play>;
}

export interface FamilyPage extends AnyPage {
  kind: "family";
  report: Outcomes & {
    command: string;
    material: string;
    to_move: string;
    rules: string;
    goal: string;
    dtz_histogram: Histogram;
    open: number;
    studies_compared: number | null;
    bounds: { text: string } | null;
    pool: Record<
      "positions" | "unreachable" | "cooked" | "candidates" | "groups" | "anticipated",
      number
    >;
  };
  counting: string;
  pool: string;
  /** Such as "12 cooked". */
  fates: string[];
  sound: number;
  novel: number;
  grouped: boolean;
  known_studies: { title: string; dtz: number; move: number }[];
  ideas: Idea[];
}

export interface JudgedMove {
  number: number;
  side: string;
  san: string;
  result: string | null;
  dtz: number | null;
  faulted: boolean;
  alternatives: { san: string; faulted: boolean; proof: string[] }[];
}

export interface CheckedStudy extends Heading {
  number: number;
  /** "b", in a twin. */
  part: string | null;
  side: string;
  fen: string;
  verdict: string;
  sound_to_move: number | null;
  text: string;
  opinion: { verdict: string; text: string; goal: string; claims: { text: string }[] } | null;
  goal: string | null;
  dtz: number | null;
  lines: { moves: JudgedMove[] }[];
  goal_is_guessed: boolean;
  result: string | null;
  findings: { kind: string; text: string }[];
  indicators: {
    /** Null if it is unknown. */
    easy_to_mine: boolean | null;
    text: string;
    searches: { command: string }[];
    easiest: { dtz: number; command: string; text: string; estimated: string[] } | null;
  };
  anticipations: Anticipation[];
}

export interface StudyDrawings {
  title: string;
  task: string;
  caution: string;
  /** Lower for a study that needs more of it. */
  attention: number;
  play: Play;
  /** The node before each move of the principal line. */
  line_nodes: number[];
  family_wins: Histogram;
}

export interface Sheet {
  study: CheckedStudy;
  drawings: StudyDrawings;
}

export interface CheckPage extends AnyPage {
  kind: "check";
  report: {
    rules: string;
    engine_faults: string[];
    studies: CheckedStudy[];
    errors: string[];
    caution: string;
  };
  studies: StudyDrawings[];
  tolerance: string;
  /** These two in the report of a tourney. */
  tourney?: string;
  likenesses?: Likeness[];
}

interface MaterialReport<Side> {
  material: string;
  family: string;
  rules: string;
  metric: string;
  counting: string;
  white_to_move: Side;
  black_to_move: Side;
}

export interface SideStatistics extends Outcomes {
  deepest: { fen: string; result: string; depth: string }[];
  unreachable?: number;
  [field: string]: unknown;
}

export interface StatisticsPage extends AnyPage {
  kind: "stats";
  report: MaterialReport<SideStatistics>;
}

export interface ChangeProfile {
  positions: number;
  plies: Histogram;
  extremes: { fen: string; plies_before: number; plies_after: number }[];
}

export interface Transition {
  before: string;
  after: string;
  positions: number;
  depth?: ChangeProfile;
  shorter?: ChangeProfile;
  longer?: ChangeProfile;
}

export interface SideComparison {
  positions: number;
  changed_results: number;
  transitions: Transition[];
}

export interface ComparisonPage extends AnyPage {
  kind: "compare";
  report: MaterialReport<SideComparison>;
}

export interface Zugzwang {
  fen: string;
  material: string;
  men: string;
  full_point: boolean;
  dtm_black_to_move: number | null;
  description: string;
}

export interface ZugzwangsPage extends AnyPage {
  kind: "zugzwangs";
  report: {
    rules: string;
    half_point: number;
    full_point: number;
    materials: { material: string; half_point: number; full_point: number }[];
    positions: Zugzwang[];
  };
}

export interface Entry extends Partial<Heading> {
  id: number;
  title: string;
  kind: string;
  material: string;
  gbr: string;
  stipulation?: string;
  description?: string;
  match: { fen: string };
}

export interface SearchPage extends AnyPage {
  kind: "search";
  report: { total: number; entries: Entry[] };
}

export type Page =
  FamilyPage | CheckPage | StatisticsPage | ComparisonPage | ZugzwangsPage | SearchPage;
