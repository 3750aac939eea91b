// The types of release.js, which sitebuild/assembling.py writes.

export type Part = "interpreter" | "libraries" | "app" | "bots";

export const RELEASE: {
  games: string[];
  botModules: string[];
  routes: string[];
  parts: Record<Part, string[]>;
  sizes: Record<Part, number>;
  pyodide: string;
  static: string;
  drawn: Record<string, string>;
  drawnBase: string;
  rooms: {
    notice: string;
    broker: { host: string; port: number; path: string; secure: boolean };
    iceServers: RTCIceServer[];
    guestScripts: string[];
    limits: { body: number; socketMessage: number; atOnce: number; aMinute: number; name: number };
  };
};
export const ROOT: string;
export const NAME: string;
export function urlOf(path: string): string;
