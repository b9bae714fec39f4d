// What a form does before any submit. A page loads this only if one of its forms does any of it.

/** @import { Origins, Picker } from "../types.d.ts" */

import { provide } from "../provide.js";
import { Live } from "./live.js";
import { followPreferences } from "./preferences.js";
import { offerLink } from "./share.js";
import { explainUnavailable } from "./unavailable.js";

/** @type {Picker} */
function picker(controller, { processor, content, rows }) {
  const { live: isLive, share } = controller.config.features ?? {};
  const live = isLive ? new Live(controller) : undefined;
  const followLinks = share && offerLink(controller);
  explainUnavailable(controller);
  return {
    live,
    connect(signal) {
      /** @type {Origins} */
      const origins = new Map();
      // In this order, since a link beats what is remembered or detected.
      followPreferences(controller, signal, origins, processor?.name);
      followLinks?.(signal, origins);
      content?.(controller, signal, origins);
      rows?.(controller, signal);
      live?.start();
    },
  };
}

provide("picker", picker);
