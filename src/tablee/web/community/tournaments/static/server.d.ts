// What the server sends. Written by scripts/browser_types.py: do not edit.

export type RealTable = {
  tournament: string;
  title: string;
  round: number;
  game: number;
  players: string[];
  names: string[];
  options: Record<string, string | number | boolean>;
};
