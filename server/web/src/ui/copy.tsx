import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { IconButton, type IconName } from "./icon";

export function CopyButton({
  text,
  label = "Copy",
  icon = "copy",
}: {
  text: string;
  label?: string;
  icon?: IconName;
}): VNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // A page served over plain HTTP, as in most classrooms, has no clipboard.
      prompt("Copy this:", text);
    }
  }
  return (
    <IconButton icon={isCopied ? "check" : icon} label={isCopied ? "Copied" : label} onClick={() => void copy()} />
  );
}

export function Copyable({ text, label }: { text: string; label?: string }): VNode {
  return (
    <div class="copyable">
      <code>{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
