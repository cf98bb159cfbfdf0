// Made from the tables of workbench/requests/, by types_test.js with MINER_WRITE_TYPES=1.

export interface Family {
  material?: string;
  pawns_files?: string;
  facing?: string;
  fixes?: string[];
  bishops?: string;
  no_passed_pawns?: boolean;
  no_blocked_pawns?: boolean;
  no_check?: boolean;
  to_move?: string;
  goal?: string;
  rank?: string;
  min_dtz?: number | string;
  pool?: number | string;
  budget?: number | string;
  keep_cooked?: boolean;
  keep_unreachable?: boolean;
  tolerate?: string;
  themes?: string[];
  ends?: string[];
  flip?: boolean;
  shift?: boolean;
  needs?: string;
  line?: string;
  echo?: boolean;
  max_moves?: number | string;
  ends_clearly?: boolean;
  best_defence?: boolean;
  no_queen_ending?: boolean;
  group_by?: string;
  rules?: string;
  novel?: boolean;
  top?: number | string;
  no_group?: boolean;
}

export interface Check {
  goal?: string;
  tolerate?: string;
  budget?: number | string;
  thorough?: boolean;
  search?: number | string;
  indicators?: string | boolean;
  anonymize?: boolean;
}

export interface Search {
  studies?: boolean;
  zugzwangs?: boolean;
  half_point?: boolean;
  full_point?: boolean;
  material?: string;
  men?: string;
  pattern?: string;
  flip?: boolean;
  flip_colors?: boolean;
  shift?: boolean;
  in_play?: boolean;
  ends?: string[];
  line?: string;
  themes?: string[];
  composer?: string;
  source?: string;
  years?: string;
  result?: string;
  depth?: string;
  flagged?: string;
  verdict?: string;
  from?: string;
}

export interface Neighbours {
  line?: string;
  goal?: string;
  tolerate?: string;
  budget?: number | string;
}

export interface Introductions {
  line?: string;
  goal?: string;
  tolerate?: string;
  budget?: number | string;
  moves?: number | string;
  width?: number | string;
  add?: string[];
  forcing?: boolean;
  any_diagram?: boolean;
}

export interface Compose {
  line?: string;
  goal?: string;
  tolerate?: string;
  budget?: number | string;
  minutes?: number | string;
  rounds?: number | string;
  top?: number | string;
  men?: string;
  moves?: string;
  sacrifice?: string;
  quiet_key?: boolean;
  logical_try?: boolean;
  themes?: string[];
  pattern?: string;
  use?: string[];
  take_back?: string[];
  forbid?: string[];
  any_diagram?: boolean;
}
