// Sorts and filters the table of students, and shows the same view when the teacher comes back.
(() => {
  const table = document.getElementById("students");
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const texts = rows.map((row) => fold(row.textContent));
  const verdicts = ["AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE", "MISSING"];

  const compare = (a, b) =>
    "key" in a.dataset ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent);

  const sort = ({ column, sign }) => {
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const sorted = document.createDocumentFragment();
    const order = [...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    order.forEach((row) => sorted.append(row));
    body.append(sorted);
  };

  // "CE" in capitals means the verdict, not the end of "Alice".
  const fits = (word, index) =>
    verdicts.includes(word)
      ? rows[index].textContent.split(/\s+/).includes(word)
      : texts[index].includes(fold(word));

  const filter = (text) => {
    const words = text.split(/\s+/).filter(Boolean);
    rows.forEach((row, index) => (row.hidden = !words.every((word) => fits(word, index))));
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").value = words.length ? `${shown} of ${rows.length}` : "";
  };

  // The view lasts as long as the tab. A browser that refuses storage only forgets it.
  const box = document.getElementById("filter");
  const view = { text: "" };
  try {
    Object.assign(view, JSON.parse(sessionStorage.getItem(location.pathname)));
  } catch {}
  const remember = (change) => {
    Object.assign(view, change);
    try {
      sessionStorage.setItem(location.pathname, JSON.stringify(view));
    } catch {}
  };

  headers.forEach((header, column) => {
    header.addEventListener("click", () => {
      remember({ column, sign: header.getAttribute("aria-sort") === "ascending" ? -1 : 1 });
      sort(view);
    });
  });
  box.addEventListener("input", () => {
    remember({ text: box.value });
    filter(view.text);
  });
  box.value = view.text;
  filter(view.text);
  if (view.column < headers.length) sort(view);
})();
