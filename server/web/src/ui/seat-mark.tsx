import type { VNode } from "preact";

import { seatColour } from "../theme";

const shapes = ["M6 1a5 5 0 1 0 0 10A5 5 0 0 0 6 1", "M6 0l6 6-6 6-6-6z", "M1 1h10v10H1z", "M6 0l6 11H0z"];

/** An outline within 12 by 12 units. */
export const seatShape = (seat: number): string | undefined => shapes[seat % shapes.length];

/** A seat's colour, and a shape for those who cannot tell the colours apart. */
export function SeatMark({ seat }: { seat: number }): VNode {
  return (
    <svg class="seat-mark" viewBox="0 0 12 12" aria-hidden="true" style={{ fill: seatColour(seat) }}>
      <path d={seatShape(seat)} />
    </svg>
  );
}
