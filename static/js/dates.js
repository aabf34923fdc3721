// Writes each <time data-date> in the reader's words. The day and hour stay as they are written,
// so that an evening has the same date on every phone.

const STYLES = {
  long: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  short: { day: "numeric", month: "short", year: "numeric" },
  time: { dateStyle: "medium", timeStyle: "short" },
};

export function showDates(root = document) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  for (const time of root.querySelectorAll("time[data-date]")) {
    const written = new Date(`${time.dateTime}T00:00`.slice(0, 16) + "Z");
    time.textContent = written.toLocaleString(locale, { ...STYLES[time.dataset.date], timeZone: "UTC" });
  }
}
