import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { FileButton } from "../../ui/form";
import { Icon } from "../../ui/icon";
import { fromChooser, fromDrop, type PickedFiles } from "./picked-files";

export function DropZone({
  chosen,
  onPick,
}: {
  chosen?: string;
  onPick: (files: Promise<PickedFiles>) => void;
}): VNode {
  const [isHovered, setHovered] = useState(false);

  // The whole window takes the drop: a near miss would otherwise open the file in place of this page.
  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovered(event.type === "dragover");
      if (event.type === "drop") onPick(fromDrop(event.dataTransfer));
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  }, [onPick]);

  const choose = (files: File[]) => onPick(Promise.resolve(fromChooser(files)));
  return (
    <div class={isHovered ? "drop-zone hovered" : "drop-zone"}>
      <Icon name={chosen ? "check" : "upload"} />
      <strong role="status">{chosen ? `${chosen} is ready` : "Drop your bot here"}</strong>
      <p class="muted">{chosen ? "Check its name below, and submit it." : "A source file, a zip or a whole folder"}</p>
      <div class="row">
        <FileButton label="Choose files" multiple onChoose={choose} />
        <FileButton label="Choose a folder" isFolder onChoose={choose} />
      </div>
    </div>
  );
}
