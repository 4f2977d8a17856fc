// The browser's one window. Each tab is a frame of a site of its own, and so has a process of its own.

import { takeOrders } from "./line.js";

takeOrders((/** @type {{address: string, is_wanted: boolean}} */ { address, is_wanted }) => {
  if (is_wanted) {
    const frame = Object.assign(document.createElement("iframe"), { id: address, src: address });
    frame.sandbox.add("allow-scripts", "allow-same-origin", "allow-forms");
    // A frame that is out of sight is laid out, but never painted.
    frame.style.cssText = "position: fixed; left: -9000px; top: 0; width: 1400px; height: 1000px; border: 0";
    document.body.append(frame);
  } else {
    document.getElementById(address)?.remove();
  }
  return {};
});
