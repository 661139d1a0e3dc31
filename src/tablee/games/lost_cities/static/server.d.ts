// What the server sends. Written by scripts/browser_types.py: do not edit.

export type Departure = {
  seat: number;
  ply: number;
  reason: "resign" | "time";
};

export type Round = {
  starter: number;
  end: number;
  columns: string[][][];
  column_scores: number[][];
  piles: string[][];
};

export type Habits = {
  discards: number[];
  takes: number;
  passes: number;
  skips: number;
  recent: [number, number][];
};

export type Start = {
  turn: number;
  columns: string[][][];
  piles: string[][];
  known: string[][];
  stall: number;
  habits: Habits[];
};

export type LostCitiesView = {
  seat: number | null;
  turn: number;
  legal: string[];
  moves: string[];
  scores: number[];
  winners: number[] | null;
  left: Departure[];
  hand: string[];
  columns: string[][][];
  column_scores: number[][];
  piles: string[][];
  deck_size: number;
  stall: number;
  known: string[][];
  taken: string[];
  starter: number;
  past_rounds: Round[];
  start?: Start | null;
};

export type Play = {
  score: number;
  change: number;
  locks_out: string[];
  to_break_even: number;
  to_bonus: number | null;
  can_break_even: boolean;
  last_turn: boolean;
};

export type Discard = {
  opponent_change: number | null;
  opponent_started: boolean;
};

export type Tracker = {
  unseen: string[];
  opponent_holds: string[];
  turns_left: number;
  wanted: string[];
  to_play: string[];
};
