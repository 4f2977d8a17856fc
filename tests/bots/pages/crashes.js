function think() {
  if (b[8] == "X" && free(b).length == 7) missing();
  return rules(b);
}
