/**
 * Takes the place of a recipe's server. It fails, so that neither the person nor an agent is told
 * that something has arrived.
 */
export default function notSent() {
  return { status: "error", error: "Nothing was sent: this example has no server behind it." };
}
