import type { VNode } from "preact";

import { toggleTheme, useTheme } from "../theme";
import { IconButton } from "./icon";

export function ThemeSwitch(): VNode {
  const { isDark } = useTheme();
  return (
    <IconButton icon={isDark ? "sun" : "moon"} label={isDark ? "Light theme" : "Dark theme"} onClick={toggleTheme} />
  );
}
