// Reordering a list's rows by their handles: with a mouse, a finger or the arrow keys.

const SCROLLING_EDGE_PX = 70;
const SCROLLING_STEP_PX = 12;

// The row's neighbours are moved and not the row, which would lose the focus and the pointer.
function stepUp(row) {
  if (row.previousElementSibling) row.after(row.previousElementSibling);
}

function stepDown(row) {
  if (row.nextElementSibling) row.before(row.nextElementSibling);
}

function middleOf(row) {
  const { top, height } = row.getBoundingClientRect();
  return top + height / 2;
}

function moveTo(row, y) {
  while (row.previousElementSibling && y < middleOf(row.previousElementSibling)) stepUp(row);
  while (row.nextElementSibling && y > middleOf(row.nextElementSibling)) stepDown(row);
}

function scrollNearEdge(row, y) {
  let scroller = row.parentElement;
  while (scroller && !(scroller.scrollHeight > scroller.clientHeight && canScroll(scroller))) {
    scroller = scroller.parentElement;
  }
  if (y < SCROLLING_EDGE_PX) scroller?.scrollBy(0, -SCROLLING_STEP_PX);
  if (y > window.innerHeight - SCROLLING_EDGE_PX) scroller?.scrollBy(0, SCROLLING_STEP_PX);
}

function canScroll(node) {
  return ["auto", "scroll"].includes(getComputedStyle(node).overflowY);
}

function makeDraggable(row, handle, onMoved) {
  let pointerY = null;

  function followPointer() {
    if (pointerY === null || !row.isConnected) return;
    scrollNearEdge(row, pointerY);
    moveTo(row, pointerY);
    requestAnimationFrame(followPointer);
  }

  handle.onpointerdown = (event) => {
    if (event.button !== 0) return;
    handle.setPointerCapture(event.pointerId);
    row.classList.add("draft-dragged");
    pointerY = event.clientY;
    followPointer();
  };
  handle.onpointermove = (event) => {
    if (pointerY !== null) pointerY = event.clientY;
  };
  handle.onlostpointercapture = () => {
    moveTo(row, pointerY);
    pointerY = null;
    row.classList.remove("draft-dragged");
    onMoved();
  };
  handle.onkeydown = (event) => {
    const step = { ArrowUp: stepUp, ArrowDown: stepDown }[event.key];
    if (!step) return;
    event.preventDefault();
    step(row);
    row.scrollIntoView({ block: "nearest" });
    onMoved();
  };
}
