// What the server sends. Written by scripts/browser_types.py: do not edit.

export type Other = {
  name: string;
  bot: boolean;
  rating: number | null;
  provisional: boolean;
};

export type Entry = {
  id: string;
  status: "aborted" | "over" | "playing" | "waiting";
  ply: number;
  need: "challenge" | "lent" | "rematch" | "started" | "takeback" | "turn" | null;
  actor: string | null;
  title: string;
  cover: string;
  facts: string[];
  rated: boolean;
  hotseat: boolean;
  others: Other[];
  timed: boolean;
  time_left: number | null;
  running: boolean;
  claim_in: number | null;
  invited: string[];
  summons: boolean;
};

export type Missed = {
  id: string;
  round: number;
  name: string;
  cover: string;
};

export type PlayedDeal = {
  id: string;
  cover: string;
  friends: number;
};

export type Rename = {
  id: string;
  before: string;
  now: string;
  bot: boolean;
};

export type Rescheduled = {
  id: string;
  name: string;
  cover: string;
  starts_at: number | null;
};

export type Seating = {
  id: string;
  name: string;
  cover: string;
  order: number;
  table: number;
  others: string[];
};

export type SetAside = {
  id: string;
  name: string;
  tables: string[];
  cover: string;
};
