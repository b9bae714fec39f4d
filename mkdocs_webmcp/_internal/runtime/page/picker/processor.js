// For `detect: arch`. A browser answers late, so a form waits for this script as for any other.

import { provide } from "../provide.js";

/** Only client hints are true. A user agent says Intel on every Mac, and x64 on Windows on Arm. */
async function readersProcessor() {
  const hints = Reflect.get(navigator, "userAgentData");
  const told = await hints?.getHighEntropyValues?.(["architecture", "bitness"]);
  if (!told || told.bitness === "32") return "";
  return told.architecture === "arm" ? "arm64" : told.architecture === "x86" ? "x64" : "";
}

readersProcessor().catch(() => "").then((name) => provide("processor", { name }));
