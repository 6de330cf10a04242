// Rows as marks: lighting a thing's partners, and letting rows travel to their new places.

const TRAVEL = { duration: 420, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

// Two things are partners if one says all that the other does: see `about` in fragments.py.
function lightPartners(root, signal) {
  let lit = [];
  const light = ({ target }) => {
    const pointed = target.closest?.("[data-about]");
    const own = pointed?.dataset.about.split(" ");
    const row = own?.find((word) => word[0] === "r");
    const isPartner = (element) => {
      const words = element.dataset.about.split(" ");
      if (row && words.includes(row)) return true;
      if (pointed.matches(".ratio") && element.matches(".ratio")) return `${words}` === `${own}`; // or they count other rows
      return words.every((word) => own.includes(word)) || own.every((word) => words.includes(word));
    };
    for (const element of lit) element.classList.remove("lit");
    lit = own ? [...root.querySelectorAll(".stage-body:not(.spare) [data-about]")].filter(isPartner) : [];
    for (const element of lit) element.classList.add("lit");
  };
  root.addEventListener("pointerover", light, { signal });
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light({ target: root }), { signal });
}

// Makes the change at once, and only then lets the rows catch up, so that it never delays a press.
function withTravel(screen, change) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return change();
  const places = (selector) => new Map([...screen().querySelectorAll(selector)].map((each) => [each.dataset.row, each]));
  const measured = (selector) => new Map([...places(selector)].map(([row, each]) => [row, each.getBoundingClientRect()]));
  const question = () => screen().querySelector(".bench > .box > b")?.textContent + screen().querySelector(".bench > .place")?.textContent;
  const [asked, wasMade] = [question(), screen().querySelector(".branches.made")];
  const [lines, inBranches] = [measured("tr[data-row]"), measured(".branches .mark")];
  change();
  const atNode = measured(".bench > .box .mark");
  const isNewSplit = question() !== asked || (!wasMade && screen().querySelector(".branches.made"));
  const journeys = [[places("tr[data-row]"), lines]];
  if (isNewSplit && screen().querySelector(".branches")) journeys.push([places(".branches .mark"), atNode]);
  else if (isNewSplit && wasMade) journeys.push([places(".bench > .box .mark"), inBranches]);
  const moves = journeys.flatMap(([now, before]) => [...now].map(([row, element]) => [element, before.get(row), element.getBoundingClientRect()]));
  for (const [element, from, to] of moves) {
    if (!from?.width || (from.x === to.x && from.y === to.y)) continue;
    const across = element.matches("tr") ? 0 : from.x - to.x;
    element.animate([{ translate: `${across}px ${from.y - to.y}px` }, { translate: "0 0" }], TRAVEL);
  }
}
