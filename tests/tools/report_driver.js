// Appended to a report: works its controls as a reader would, and leaves what it saw in the page.
window.addEventListener("load", () => {
  const seen = [];
  const set = (control, value) => {
    control.value = value;
    control.dispatchEvent(new Event("input"));
  };
  for (const figure of document.querySelectorAll("figure")) {
    set(figure.querySelector(".zoom"), "4");
    set(figure.querySelector(".slider"), figure.className === "film" ? "1" : "25");
    const stage = figure.querySelector(".stage");
    const corner = stage.getBoundingClientRect();
    const at = { clientX: corner.left + 4 * 9 + 2, clientY: corner.top + 4 * 2 + 2 };
    stage.dispatchEvent(new PointerEvent("pointermove", at));
    const style = getComputedStyle(stage.lastElementChild);
    seen.push(figure.querySelector(".readout").value, corner.width, style.imageRendering, style.clipPath);
  }
  seen.push(document.querySelector("li code").textContent, `${document.querySelectorAll("i").length} <i>`);
  document.body.textContent = encodeURIComponent(seen.join("|"));
});
