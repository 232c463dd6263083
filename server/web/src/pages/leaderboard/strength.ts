import type { Standing } from "../../api/types";

export interface Strength {
  name: string;
  value: number | null;
  low: number | null;
  high: number | null;
  places: number;
}

/** What a bot is ranked by, with its 95% interval: its rating, or where bots play alone its mean score. */
export function strengthOf(standing: Standing): Strength {
  const { rating, rating_low, rating_high, mean_score, score_low, score_high = null } = standing;
  return score_low === undefined
    ? { name: "Rating", value: rating, low: rating_low, high: rating_high, places: 0 }
    : { name: "Mean score", value: mean_score, low: score_low, high: score_high, places: 1 };
}
