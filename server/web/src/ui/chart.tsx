import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

import { type Theme, useTheme } from "../theme";
import { useWidth } from "./use-width";

interface ChartProps {
  label: string;
  height: number;
  /** Whole numbers along the bottom, then a row for each series. */
  data: uPlot.AlignedData;
  /** The chart is built anew whenever this function changes. */
  describe: (theme: Theme) => Pick<uPlot.Options, "series" | "bands">;
  tickLabel?: (x: number) => string;
  /** Where to draw a vertical line. */
  mark?: number;
  onPick?: (x: number) => void;
}

const wholeSteps = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));

function axis(theme: Theme, size: number): uPlot.Axis {
  const grid = { stroke: theme.line, width: 1 };
  return { size, grid, ticks: { show: false }, incrs: wholeSteps, stroke: theme.muted, font: `11px ${theme.font}` };
}

export function Chart(props: ChartProps): VNode {
  const { label, height, data, describe, mark, onPick } = props;
  const theme = useTheme();
  const host = useRef<HTMLDivElement>(null);
  const width = useWidth(host);
  const plot = useRef<uPlot>();
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    if (!host.current || width === 0) return;
    const values = (_: uPlot, ticks: number[]) => ticks.map(latest.current.tickLabel ?? String);
    const options: uPlot.Options = {
      width,
      height,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false } },
      axes: [
        { ...axis(theme, 24), grid: { show: false }, values },
        { ...axis(theme, 42), space: 24 },
      ],
      ...describe(theme),
    };
    const chart = (plot.current = new uPlot(options, latest.current.data, host.current));
    return () => chart.destroy();
  }, [width, height, theme, describe]);

  useEffect(() => plot.current?.setData(data), [data]);

  function pick(event: PointerEvent): void {
    const chart = plot.current;
    if (!chart || event.buttons !== 1) return;
    onPick?.(Math.round(chart.posToVal(event.clientX - chart.over.getBoundingClientRect().left, "x")));
  }

  // The mark is moved by a style, so that playing a match does not redraw the chart.
  const share = mark === undefined ? undefined : mark / Math.max(data[0].length - 1, 1);
  return (
    <div
      ref={host}
      class={onPick ? "chart pickable" : "chart"}
      role="img"
      aria-label={label}
      style={{ height, "--mark": share }}
      onPointerDown={pick}
      onPointerMove={pick}
    />
  );
}
