// Adds a copy button to each input that is shown whole, and opens every section for printing.
(() => {
  for (const figure of document.querySelectorAll(".copyable")) {
    const button = document.createElement("button");
    button.textContent = "Copy";
    button.addEventListener("click", () => {
      const text = figure.querySelector("pre").textContent;
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      // Unlike navigator.clipboard, this also works in an LMS's frame and over plain HTTP.
      document.addEventListener("copy", fill);
      button.textContent = document.execCommand("copy") ? "Copied" : "Select it to copy";
      document.removeEventListener("copy", fill);
    });
    figure.querySelector("figcaption").append(button);
  }

  let closed = [];
  addEventListener("beforeprint", () => {
    closed = [...document.querySelectorAll("details:not([open])")];
    closed.forEach((section) => (section.open = true));
  });
  addEventListener("afterprint", () => closed.forEach((section) => (section.open = false)));
})();
