"""A script that gives one line's characters in the order in which a browser draws them."""

LEFT_TO_RIGHT = """(root) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), drawn = [];
  for (let node; node = walker.nextNode();) {
    for (let at = 0; at < node.length; at++) {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      drawn.push([range.getBoundingClientRect().x, node.data[at]]);
    }
  }
  return drawn.sort((a, b) => a[0] - b[0]).map((pair) => pair[1]).join("").trim();
}"""
