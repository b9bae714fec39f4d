export default function ratePage() {
  const id = crypto.getRandomValues(new Uint16Array(1))[0];
  return { status: "success", result: { id }, simulated: true };
}
