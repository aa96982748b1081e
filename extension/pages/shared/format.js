const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** @param {string} date ISO 8601 */
export function day(date) {
  // A date with no time is read as UTC, which would show as the day before in the Americas.
  const moment = new Date(date.includes("T") ? date : `${date}T12:00`);
  return Number.isNaN(moment.getTime()) ? date : DAY.format(moment);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
