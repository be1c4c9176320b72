// Reads a file and splits it into lines, as fast as the C library can: the yardstick for replay.

#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>
#include <vector>

int main(int, char **arguments) {
  int file = open(arguments[1], O_RDONLY);
  std::vector<char> buffer(size_t(128) << 10);
  size_t lines = 0;
  for (ssize_t size = 0; (size = read(file, buffer.data(), buffer.size())) > 0;) {
    const char *end = buffer.data() + size;
    for (const char *at = buffer.data();
         (at = static_cast<const char *>(std::memchr(at, '\n', end - at))); ++at)
      ++lines;
  }
  std::printf("%zu\n", lines);
}
