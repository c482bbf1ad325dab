extern "C" int count_lines(const char* text) {
  int lines = 0;
  for (; *text != '\0'; ++text) lines += *text == '\n' ? 1 : 0;
  return lines;
}
