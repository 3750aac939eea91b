// The player's results, which stay in this browser. docs/records.md describes the format.

import { KEY, storedResults } from "../../puzzle-results.js";
import { recall, remember } from "../../storage.js";
import { daysAfter, daysUntil, today } from "./calendar.js";

/** @typedef {{answer: string, right: boolean}} Result */
/** @typedef {{format: number, puzzles: Record<number, boolean>, days: Record<string, Result>}} Progress */

const FORMAT = 1;

/** It is read afresh each time, since another tab may have added to it. @returns {Progress} */
export function progress() {
  const found = storedResults();
  return { format: FORMAT, puzzles: {}, days: {}, ...(found?.format === FORMAT && found) };
}

/** @returns {boolean} False if storage is blocked or full, or holds a later release's results. */
export function canKeep() {
  remember(`${KEY} trial`, "1");
  const works = recall(`${KEY} trial`) !== null;
  remember(`${KEY} trial`, null);
  return works && !(storedResults()?.format > FORMAT);
}

/** @param {number} number @param {string | undefined} day @param {Result} result @returns {boolean} Whether it was kept. */
export function keep(number, day, result) {
  const all = progress();
  all.puzzles[number] ||= result.right;
  if (day) all.days[day] = result;
  const text = JSON.stringify(all);
  if (canKeep()) remember(KEY, text);
  return recall(KEY) === text;
}

/** @param {() => void} show Called when another tab changes the results, and when this page is returned to. */
export function onChange(show) {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  document.addEventListener("visibilitychange", () => document.hidden || show());
}

/** @param {Progress["days"]} days @param {string} day @returns {number} Days solved in a row, up to that one. */
export function runUntil(days, day) {
  let count = 0;
  while (days[daysAfter(day, -count)]?.right) count++;
  return count;
}

/** A day that can still be answered does not end the streak. @returns {{now: number, best: number}} */
export function streaks() {
  const { days } = progress();
  const [tomorrow, ...earlier] = [1, 0, -1, -2].map((count) => daysAfter(today(), count));
  const last = days[tomorrow] && days[today()] ? tomorrow : earlier.find((day) => days[day]);
  const ends = Object.keys(days).filter((day) => !days[daysAfter(day, 1)]?.right);
  return { now: last ? runUntil(days, last) : 0, best: Math.max(0, ...ends.map((day) => runUntil(days, day))) };
}

/**
 * New ones first, then missed ones. Those whose day is furthest off come first, so that practice spoils none that is near.
 * @param {number[]} numbers @returns {number}
 */
export function nextAmong(numbers) {
  const { puzzles } = progress();
  const tried = (number) => (number in puzzles) + Boolean(puzzles[number]);
  const least = Math.min(...numbers.map(tried));
  const waiting = numbers.filter((number) => tried(number) === least);
  if (least) return waiting[Math.floor(Math.random() * waiting.length)];
  return waiting.map((number) => [daysUntil(number), number]).sort(([one], [other]) => other - one)[0][1];
}
