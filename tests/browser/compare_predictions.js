// Predicts from boards that the server drew, through the taps made on them, and compares each
// prediction with the contract that the server sent then.
async (played) => {
  const scripts = document.querySelector("[src$='/table.js']").src;
  const [{ predict, after }, game] = await Promise.all(
    ["predict.js", `games/${table.dataset.game}/play.js`].map((name) => import(new URL(name, scripts))),
  );
  const contracts = played.map(({ contract }) => JSON.parse(contract));
  const sorted = (_name, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const result = { faults: [], compared: 0, furthest: 0 };

  function same(what, predicted, real) {
    const [a, b] = [predicted, real].map((value) => JSON.stringify(value, sorted));
    if (a !== b && result.faults.length < 5) result.faults.push(`${what}: ${a}, not ${b}`);
  }

  contracts.forEach((contract, from) => {
    for (const tap of played[from].refused.filter(({ body }) => body !== "type=undo")) {
      same(`${from}: refused ${tap.body}`, Boolean(after(contract.now, tap, game)), false);
    }
    for (let to = from + 1; to < played.length; to++) {
      const taps = played.slice(from, to).map(({ tap }) => tap);
      const { facts, clock, fines, waiting } = predict(contract, taps, game);
      if (waiting) break;
      const where = `${from} to ${to} (${taps.at(-1).body})`;
      for (const name in facts) same(`${where} ${name}`, facts[name], contracts[to].now.facts[name]);
      same(`${where} clock`, clock, contracts[to].now.clock);
      same(`${where} fines`, fines, contracts[to].now.fines);
      result.compared += 1;
      result.furthest = Math.max(result.furthest, to - from);
    }
  });
  return result;
};
