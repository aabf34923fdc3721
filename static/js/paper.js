// The paper form keeps what is typed in its address, so Back and a reload bring it up again.

const paper = /** @type {HTMLFormElement} */ (document.getElementById("paper"));

function keep() {
  const address = new URL(paper.action);
  for (const [name, value] of new FormData(paper)) address.searchParams.append(name, String(value));
  history.replaceState(null, "", address);
}

for (const type of ["change", "click", "submit"]) addEventListener(type, keep);
paper.addEventListener("input", () => paper.querySelector(".double")?.remove());
