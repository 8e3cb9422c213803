// A click on a passage's number brings that passage to the top of both programs.
document.querySelectorAll("#passages a").forEach(link => {
  const starts = ["a", "b"].map(side => document.getElementById(side + link.textContent)).filter(Boolean);
  const show = event => {
    event.preventDefault();
    document.querySelector(".sides").scrollIntoView();
    for (const line of starts) line.closest(".pane").scrollTop = line.offsetTop - 24;
  };
  link.addEventListener("click", show);
  for (const line of starts) {
    line.dataset.passage = link.textContent;
    line.addEventListener("click", event => getSelection().isCollapsed && show(event));
  }
});
