// The types of release.js, which sitebuild/assembling.py writes.

export type Part = "interpreter" | "app" | "bots";

export const RELEASE: {
  games: string[];
  gamesWithBots: string[];
  botModules: string[];
  routes: string[];
  parts: Record<Part, string[]>;
  sizes: Record<Part, number>;
  pyodide: string;
};
export const ROOT: string;
export const NAME: string;
export function urlOf(path: string): string;
