import type { VNode } from "preact";

import { CopyButton } from "../ui/copy";
import { Select } from "../ui/form";
import { IconButton } from "../ui/icon";
import { withQuery } from "../url";
import { useKeys } from "./use-keys";
import { type Playhead, speeds } from "./use-playhead";

interface ControlsProps {
  playhead: Playhead;
  position: string;
  address?: string;
}

export function Controls({ playhead, position, address = location.hash }: ControlsProps): VNode {
  const { index, last, isPlaying, speed, seek, toggle, setSpeed } = playhead;
  const changeSpeed = (by: number) => setSpeed(speeds[speeds.indexOf(speed) + by] ?? speed);
  const stride = (event: KeyboardEvent) => (event.shiftKey ? 10 : 1);
  useKeys({
    " ": toggle,
    ArrowLeft: (event) => seek(index - stride(event)),
    ArrowRight: (event) => seek(index + stride(event)),
    Home: () => seek(0),
    End: () => seek(last),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  });

  const link = new URL(withQuery(address.split("?")[0] || "#", { step: index }), location.href).href;
  return (
    <div class="controls">
      <div class="buttons">
        <IconButton icon="first" label="To the start" onClick={() => seek(0)} />
        <IconButton icon="back" label="Step back" onClick={() => seek(index - 1)} />
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          onClick={toggle}
          isPrimary
        />
        <IconButton icon="forward" label="Step forward" onClick={() => seek(index + 1)} />
        <IconButton icon="last" label="To the end" onClick={() => seek(last)} />
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={position}
        min={0}
        max={last}
        style={{ "--share": index / Math.max(last, 1) }}
        value={index}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="buttons">
        <Select
          isBare
          label="Speed"
          value={String(speed)}
          choices={speeds.map((each) => [String(each), `${each}×`])}
          onChange={(value) => setSpeed(Number(value))}
        />
        <CopyButton icon="link" label="Copy a link to this moment" text={link} />
      </div>
    </div>
  );
}
