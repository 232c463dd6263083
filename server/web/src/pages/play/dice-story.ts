import { type DiceFrame, losingFace } from "../../games/dice";

/** A match of dice as one seat can tell it from the lines it is sent. */
export interface Story {
  frames: DiceFrame[];
  isAsked: boolean;
  ending?: { hasWon: boolean; mine: number; theirs: number };
}

function withScores(frame: Omit<DiceFrame, "scores">): DiceFrame {
  return { ...frame, scores: frame.saved.map((saved, seat) => saved + (seat === frame.active ? frame.unsaved : 0)) };
}

const afterSave = (frame: DiceFrame): DiceFrame => ({
  ...frame,
  saved: frame.scores,
  unsaved: 0,
  active: 1 - frame.active,
  die: null,
  roller: null,
});

function afterRoll(frame: DiceFrame, die: number): DiceFrame {
  const change = die === losingFace ? { unsaved: 0, active: 1 - frame.active } : { unsaved: frame.unsaved + die };
  return withScores({ ...frame, ...change, die, roller: frame.active });
}

/** No line announces a save: it shows when the next line is not the roll of whoever held the die. */
export function storyOf(lines: string[], seat: number, target: number): Story {
  let frame = withScores({ target, saved: [0, 0], unsaved: 0, active: 0, die: null, roller: null });
  const story: Story = { frames: [frame], isAsked: false };
  const add = (next: DiceFrame) => story.frames.push((frame = next));
  const passDieTo = (holder: number) => frame.active !== holder && add(afterSave(frame));

  for (const [verb, ...words] of lines.map((line) => line.split(" "))) {
    if (verb === "THRW") {
      passDieTo(Number(words[3]) - 1);
      add(afterRoll(frame, Number(words[0])));
    } else if (verb === "TURN") {
      if (story.isAsked) passDieTo(1 - seat);
      passDieTo(seat);
    } else {
      story.ending = { hasWon: verb === "WIN", mine: Number(words[0]), theirs: Number(words[1]) };
    }
    story.isAsked = verb === "TURN";
  }
  return story;
}
