/** Runs in a test page: the box of the character that follows "|" in `marked`, which must lie in one text node. */
(marked) => {
  const wanted = marked.replace("|", "");
  const search = (node) => {
    if (node.nodeType === Node.TEXT_NODE && node.data.includes(wanted)) {
      const offset = node.data.indexOf(wanted) + Math.max(marked.indexOf("|"), 0);
      const range = new Range();
      range.setStart(node, offset);
      range.setEnd(node, offset + (node.data.codePointAt(offset) > 0xffff ? 2 : 1));
      return [...range.getClientRects()].findLast((box) => box.width && box.height)?.toJSON();
    }
    if (["script", "style", "title"].includes(node.localName)) return null;
    for (const child of [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes]) {
      const box = search(child);
      if (box) return box;
    }
    return null;
  };
  return search(document.documentElement);
};
