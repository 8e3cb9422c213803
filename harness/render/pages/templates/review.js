// Steps from student to student with the keyboard.
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const links = { ArrowLeft: "previous", k: "previous", ArrowRight: "next", j: "next", o: "overview" };
  if (Object.hasOwn(links, event.key)) document.getElementById(links[event.key])?.click();
  if (event.key !== "c") return;
  const cases = [...document.querySelectorAll(".case")];
  const open = cases.some((one) => !one.open);
  cases.forEach((one) => (one.open = open));
});
