// Going to a passage, which may be on this page of the journal, on another, or among the notes.

import { recall, remember } from "../storage.js";
import { showInSide } from "./side.js";

const SOUGHT = `sought ${location.pathname}`;

/** @param {HTMLElement} prose @param {string} word @returns {Range | undefined} Where it first stands. */
function rangeOf(prose, word) {
  const texts = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const start = texts.currentNode.data.indexOf(word);
    if (start < 0) continue;
    const range = new Range();
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + word.length);
    return range;
  }
}

/** @returns {HTMLElement | undefined} What the address names, or its neighbour if that has been undone or deleted. */
function namedPassage() {
  const wanted = Number(/^#at-(\d+)$/.exec(location.hash)?.[1]);
  if (Number.isNaN(wanted)) return;
  const distance = ({ id }) => Math.abs(Number(id.slice("at-".length)) - wanted);
  return [...document.querySelectorAll("#journal [id^=at-]")].sort((one, other) => distance(one) - distance(other))[0];
}

/** A paragraph may be taller than the screen, so a hit leads to its very word. @returns {boolean} Whether the address names a passage. */
export function showPassage() {
  const [passage, word] = [namedPassage(), recall(SOUGHT)];
  remember(SOUGHT, null);
  if (!passage) return false;
  if (word) passage.parentElement.querySelector(":scope > details")?.setAttribute("open", "");
  const prose = word && passage.querySelector(".prose");
  const range = prose && rangeOf(prose, word);
  const show = () => scrollBy(0, (range || passage).getBoundingClientRect().top - innerHeight / 3);
  show();
  if (range) {
    getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
    // Until the page has loaded, the browser scrolls to the paragraph's top by itself.
    addEventListener("load", () => setTimeout(show));
  }
  return true;
}

// The page may have moved on since a link was drawn, so it is aimed when it is followed.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-at]");
    if (!link) return;
    const { at } = link.dataset;
    const aside = document.querySelector(`#note-${at}, .shelf #at-${at}`);
    if (aside) {
      event.preventDefault();
      return void setTimeout(showInSide, 0, aside);
    }
    const isHere = document.querySelector(`#journal #at-${at}`);
    link.href = `${isHere ? "" : `?at=${at}`}#at-${at}`;
    remember(SOUGHT, link.querySelector("mark")?.textContent);
    if (isHere && !link.closest(".scenes")) setTimeout(showPassage);
  },
  { capture: true },
);
