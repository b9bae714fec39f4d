/** @typedef {{ ticketId: string, open: boolean }} Ticket */

/** @returns {Ticket[]} */
export const loadTickets = () => JSON.parse(sessionStorage.getItem("tickets") ?? "[]");

/** @param {Ticket[]} tickets */
export const saveTickets = (tickets) => sessionStorage.setItem("tickets", JSON.stringify(tickets));
