import { loadTickets, saveTickets } from "./tickets.js";

/** @param {{ email: string }} values */
export default function createTicket({ email }) {
  const tickets = loadTickets();
  const ticketId = `DEMO-${String(tickets.length + 1).padStart(3, "0")}`;
  saveTickets([...tickets, { ticketId, open: true }]);
  return { status: "success", ticketId, replyTo: email, simulated: true };
}
