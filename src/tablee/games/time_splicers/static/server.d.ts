// What the server sends. Written by scripts/browser_types.py: do not edit.

export type Departure = {
  seat: number;
  ply: number;
  reason: "resign" | "time";
};

export type Timeline = {
  colour: string;
  cards: string[];
  freezes: number[];
};

export type Earnings = {
  empty: number;
  partial: number;
  complete: number;
  overflow: number;
};

export type GameEvent = {
  ply: number;
  kind: "complete" | "empty" | "fixed-point" | "lifted" | "overflow" | "partial" | "reshuffle" | "reveal";
  cards?: string[];
  seats?: number[];
  to?: string;
  crystals?: number;
  tokens?: number;
};

export type Start = {
  turn: number;
  verb: string;
};

export type TimeSplicersView = {
  seat: number | null;
  turn: number;
  legal: string[];
  moves: string[];
  scores: number[];
  winners: number[] | null;
  left: Departure[];
  hand: string[];
  hand_sizes: number[];
  timelines: Timeline[];
  meeples: string[];
  tokens: number[];
  earnings: Earnings[];
  discards: string[];
  deck_size: number;
  acted: boolean;
  turns_finished: number;
  kept: string[];
  events: GameEvent[];
  start?: Start | null;
};

export type Preview = {
  events: GameEvent[];
  crystals: number;
  tokens: number;
  draws: number;
  wins: boolean;
};

export type Tracker = {
  unseen: string[];
  held: string[];
  collapsing: Record<string, number>;
  turns_left: number;
};
