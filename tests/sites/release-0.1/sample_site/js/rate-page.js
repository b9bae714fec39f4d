/** @param {{ page: string }} values */
export default function ratePage({ page }) {
  return { status: "success", page, simulated: true };
}
