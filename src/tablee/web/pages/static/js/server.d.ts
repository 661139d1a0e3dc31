// What the server sends. Written by scripts/browser_types.py: do not edit.

export type ShownSeat = {
  kind: "bot" | "human" | "open";
  player: string | null;
  name: string | null;
  account: boolean;
  program: boolean;
  level: string | null;
  connected: boolean;
  lent: boolean;
  left: "resign" | "time" | null;
  hints: number;
  cause: "ban" | "claim" | "deletion" | "no-show" | "removal" | null;
  gone: "banned" | "deleted" | null;
  number: number;
  nickname: string | null;
  stand_in: boolean;
};

export type Pace = {
  bank?: number | null;
  increment?: number | null;
  days?: number | null;
};

export type ShownClock = {
  remaining: number[];
  running: number | null;
};

export type Takeback = {
  seat: number;
  ply: number;
  agreed: number[];
};

export type ShownEnding = {
  reason: string;
  text: string;
};

export type Incident = {
  kind: "ban" | "claim" | "deletion" | "lend" | "no-show" | "reclaim" | "removal" | "resign" | "stand-in" | "takeback" | "time";
  ply: number;
  seat: number;
  by: number | null;
};

export type Absence = {
  away: number[];
  claim_in: number | null;
};

export type ShownTable = {
  id: string;
  url: string;
  game: string;
  options: Record<string, string | number | boolean>;
  status: "aborted" | "over" | "playing" | "waiting";
  seat: number | null;
  turn: number | null;
  ply: number;
  version: number;
  view: any;
  legal: string[];
  scores: number[] | null;
  winners: number[] | null;
  seats: ShownSeat[];
  host: string | null;
  rated: boolean;
  public: boolean;
  practice: boolean;
  uploaded: boolean;
  hotseat: boolean;
  pace: Pace | null;
  clock: ShownClock | null;
  takeback: Takeback | null;
  can_take_back: boolean;
  rematch: string | null;
  tally: number[];
  aborted: "abandoned" | "cancelled" | "closed" | "declined" | "expired" | null;
  local_only: boolean;
  rules_version: number;
  places: number[] | null;
  ending: ShownEnding | null;
  incidents: Incident[];
  everyone_moved: boolean;
  origin: "chosen" | "daily" | "position" | "rematch" | "retry" | "sent" | "tournament" | "upload";
  movers: number[];
  tournament: string | null;
  sealed: boolean;
  time_left: number | null;
  absence: Absence | null;
};

export type Departure = {
  seat: number;
  ply: number;
  reason: "resign" | "time";
};

export type View = {
  seat: number | null;
  turn: number;
  legal: string[];
  moves: string[];
  scores: number[];
  winners: number[] | null;
  left: Departure[];
};

export type ShownMark = {
  part: string;
  text: string;
  is_loss: boolean;
};

export type Choice = {
  move: string;
  rank: number;
  chance: number;
  lead: number;
};

export type Comment = {
  ply: number;
  seat: number;
  move: string;
  grade: string;
  label: string;
  is_slip: boolean;
  before: number;
  after: number;
  loss: number;
  points: string | null;
  kind: string | null;
  reason: string | null;
  marks: ShownMark[];
  legal: number;
  choices: Choice[];
};

export type Commentary = {
  accuracy: number[];
  verdicts: string[];
  last_chances: number[];
  comments: Comment[];
  digits: number;
  hurried: boolean;
};

export type Outcome = {
  right: boolean;
  best: string | null;
  distance: string | null;
  reason: string | null;
  marks: ShownMark[];
  note: string | null;
  lesson: string | null;
  analysis: string | null;
};

export type Opinion = {
  reason: string | null;
  marks: ShownMark[];
  best: string | null;
  chance: number | null;
};

export type Dealt = {
  seat: number;
  cards: string[];
  others: string[];
};

export type LineEnd = {
  shuffles: string[][];
  moves: string[];
  position: string | null;
  view: any;
  previews: any;
  dealt: Dealt[];
};

export type Checked = {
  position: string | null;
  deck_size: number | null;
  problem: string | null;
};

export type MoveValue = {
  move: string;
  chance: number;
  lead: number;
  error: number;
  exact: boolean;
};

export type Sums = {
  chance: number;
  squares: number;
  lead: number;
};

export type Tally = {
  deals: number;
  moves: Record<string, Sums>;
};

export type Deepened = {
  values: MoveValue[];
  tally: Tally;
};

export type ShownReason = {
  reason: string;
  marks: ShownMark[];
  lesson: string | null;
};
