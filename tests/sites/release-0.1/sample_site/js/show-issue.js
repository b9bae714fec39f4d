const query = new URLSearchParams(location.search);
document.getElementById("issue")?.append(
  `${query.get("title") ?? ""}\n\n${query.get("body") ?? ""}`,
);
