// @ts-check
// Marks the candles that have gone out since a gauge was last drawn, so that a pool is seen to fall.

import { all } from "../elements.js";

/** @param {Element} region */
const valuesIn = (region) =>
  new Map(all("[data-gauge]", region).map(({ dataset }) => [dataset.gauge, Number(dataset.value)]));

for (const region of document.querySelectorAll("[data-region=strip], [data-region=sheet]")) {
  let before = valuesIn(region);
  new MutationObserver(() => {
    for (const gauge of all("[data-gauge]", region)) {
      const now = Number(gauge.dataset.value);
      const was = before.get(gauge.dataset.gauge) ?? now;
      if (was > now) gauge.classList.add("fell");
      for (const candle of all("i", gauge).slice(now, was)) {
        candle.classList.add("snuffed");
      }
    }
    before = valuesIn(region);
  }).observe(region, { childList: true });
}
