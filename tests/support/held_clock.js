// A phone whose own clock stands still, so that table time moves only when the server says so.
(() => {
  const [wall, steady] = [Date.now(), performance.now()];
  Date.now = () => wall;
  performance.now = () => steady;
})();
