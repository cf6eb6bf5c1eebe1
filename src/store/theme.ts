import { create } from "zustand";

export type Theme = "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const useTheme = create<{ theme: Theme }>(() => ({ theme: "light" }));

export function setTheme(theme: Theme): void {
  // First, because canvases read their colours from the page when the store changes.
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ theme });
}

const followSystem = () => setTheme(prefersDark.matches ? "dark" : "light");
prefersDark.addEventListener("change", followSystem);
followSystem();
