// What the server sends. Written by scripts/browser_types.py: do not edit.

export type Departure = {
  seat: number;
  ply: number;
  reason: "resign" | "time";
};

export type Claim = {
  stone: number;
  seat: number;
  ply: number;
  formation: [kind: number, total: number];
  against: [kind: number, total: number];
  is_early: boolean;
  proof: string[];
};

export type Round = {
  starter: number;
  end: number;
  winner: number;
  points: number[];
  sides: string[][][];
  claims: Claim[];
};

export type SchottenTottenView = {
  seat: number | null;
  turn: number;
  legal: string[];
  moves: string[];
  scores: number[];
  winners: number[] | null;
  left: Departure[];
  hand: string[];
  hand_sizes: number[];
  deck_size: number;
  sides: string[][][];
  complete_first: (number | null)[];
  owners: (number | null)[];
  claims: Claim[];
  starter: number;
  past_rounds: Round[];
  earlier?: number[];
};

export type Prospect = {
  best: [kind: number, total: number];
  ways: string[][];
  in_hand: [kind: number, total: number] | null;
};

export type Play = {
  prospect: Prospect;
  is_complete: boolean;
  wins: number[];
  loses: number[];
  wins_round: boolean;
  loses_round: boolean;
};

export type Contest = {
  prospects: (Prospect | null)[];
  outs: string[] | null;
  won_by: number | null;
};

export type Tracker = {
  unseen: string[];
  stones: (Contest | null)[];
};
