import { element } from "./dom";
import { keep, recall } from "./storage";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function isDark(): boolean {
  return root.dataset.theme === "dark";
}

/** It follows the system, until the user asks for the other. */
export function startTheme(onChange: () => void): void {
  const toggle = element("theme");
  const apply = (dark: boolean) => {
    root.dataset.theme = dark ? "dark" : "light";
    toggle.ariaPressed = String(dark);
    onChange();
  };
  const follow = () => {
    const chosen = recall("theme");
    apply(chosen ? chosen === "dark" : system.matches);
  };
  toggle.onclick = () => {
    apply(!isDark());
    keep("theme", isDark() === system.matches ? "" : isDark() ? "dark" : "light");
  };
  system.onchange = follow;
  follow();
}
