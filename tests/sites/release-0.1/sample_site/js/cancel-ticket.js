import { loadTickets, saveTickets } from "./tickets.js";

/** @param {{ ticket: string }} values */
export default function cancelTicket(values) {
  const tickets = loadTickets();
  const ticket = tickets.find(({ ticketId, open }) => open && ticketId === values.ticket);
  if (!ticket) {
    return {
      status: "error",
      error: "Check the ticket's number and try again.",
      fields: { ticket: "No open ticket has this number." },
    };
  }
  ticket.open = false;
  saveTickets(tickets);
  return { status: "success", ticketId: ticket.ticketId, simulated: true };
}
