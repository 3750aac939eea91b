// @ts-check
// Whether this browser erases a site's storage by itself. It matters on a device, which has the only copy.

/** @returns {boolean} Whether this is an app on the home screen or in the Dock, and not a tab. */
export function isInstalled() {
  const outer = top ?? window; // on a device, the page is in a frame
  return (
    Boolean(Reflect.get(outer.navigator, "standalone")) ||
    outer.matchMedia("(display-mode: standalone)").matches
  );
}

/**
 * WebKit erases the storage of a site that has not been used for seven days, unless it is installed. That is
 * Safari on any device, and every browser on an iPhone or iPad. The HTML standard gives WebKit this vendor.
 * @returns {boolean}
 */
export const erasesStorage = () => navigator.vendor === "Apple Computer, Inc." && !isInstalled();
