// The objects of docs/openapi.yaml, as far as the page reads them.

export interface Server {
  title: string;
  version: string;
  registration: "open" | "invitation";
  max_upload_bytes: number;
  max_source_bytes: number;
  max_source_files: number;
}

export interface Arena {
  name: string;
  game: string;
  summary: string;
  open: boolean;
  deadline: string | null;
  starters: string[];
  seats: number;
  options: Record<string, number>;
  turn_ms: number;
  startup_ms: number;
  memory_mb: number;
  port: number | null;
  final_maps: number;
  bots_per_contestant: number;
  submissions_per_day: number;
  matches: number;
}

export interface Bot {
  name: string;
  arena: string;
  kind: "house" | "submitted" | "guest";
  owner: string | null;
  disabled: boolean;
  version: number | null;
}

export interface User {
  name: string;
  email: string | null;
  revoked: boolean;
  bots: Bot[];
}

export interface Invitation extends User {
  token: string | null;
}

export interface Me {
  organiser: boolean;
  user: User | null;
}

export interface Submission {
  id: number;
  arena: string;
  bot: string;
  version: number;
  state: "queued" | "building" | "trial" | "accepted" | "refused";
  language: string | null;
  reason: string | null;
  submitted: string;
  log?: string;
}

export interface TestMatch {
  id: number;
  state: "pending" | "played" | "failed";
  match: number | null;
  reason: string | null;
}

export interface Game {
  house_bots: string[];
}

export interface Preview {
  frame: unknown;
}

export interface HumanSeat {
  key: string;
  seat: number;
  seconds_per_answer: number;
}

export interface Estimate {
  bots: number;
  matches: number;
  seconds: number | null;
}

export interface Tournament {
  name: string;
  game: string;
  kind: "tournament" | "comparison" | "arena";
  state: "running" | "stopped" | "finished" | "interrupted";
  matches: number;
  planned: number | null;
  created: string;
}

export interface Totals {
  matches: number;
  wins: number;
  draws: number;
  losses: number;
  forfeits: number;
  win_rate: number | null;
  moves_per_turn: number | null;
  turns_per_match: number | null;
  mean_score: number | null;
}

export interface Standing extends Totals {
  rank: number;
  bot: string;
  owner: string | null;
  close_to_next: boolean;
  rating: number | null;
  rating_low: number | null;
  rating_high: number | null;
  score_low?: number | null;
  score_high?: number | null;
}

export const forfeitCauses = ["timeout", "crash", "illegal", "memory", "flood"] as const;
export type ForfeitCause = (typeof forfeitCauses)[number];

export interface AnswerTimes extends Record<ForfeitCause, number> {
  answers: number;
  median_ms: number | null;
  p99_ms: number | null;
  worst_ms: number | null;
}

export interface Leaderboard extends Tournament {
  standings: Standing[];
}

export interface HeadToHead extends Tournament {
  bots: string[];
  wins: number[][];
  draws: number[][];
}

export interface RatingPoint {
  matches: number;
  rating: number;
  rating_low: number;
  rating_high: number;
}

export interface Version extends Totals {
  version: number;
  created: string;
  active: boolean;
  answer_times: AnswerTimes;
  history: RatingPoint[];
}

export interface BotResults {
  bot: string;
  tournament: string;
  game: string;
  owner: string | null;
  kind: string;
  standing: Standing | null;
  versions: Version[];
  recent_matches: Match[];
}

export interface Seat {
  bot: string;
  version: number;
  rank: number | null;
  score: number | null;
  status: "ok" | ForfeitCause | null;
  reason: string | null;
  detail?: string;
}

export interface Match {
  id: number;
  game: string;
  tournament: string | null;
  state: "running" | "finished" | "void";
  seed: string | null;
  started: string;
  withheld?: string;
  pruned?: boolean;
  void_reason?: string;
  seats: Seat[];
}

export interface Entry {
  kind: "play" | "rejected" | "note" | "clock";
  seat: number | null;
  text: string;
}

export interface Step {
  step: number;
  turn: number;
  entries: Entry[];
  frame?: unknown;
  board?: string;
}

export interface Log {
  match: Match;
  steps: Step[];
}
