// Linked into a teacher's C or C++ program, with -Wl,--wrap=main, and compiled as either language.
//
// Where GAUNTLET_BATCH is set, standard input holds requests of two frames each: the arguments,
// each ending in NUL, and the input. A frame is a 64-bit size and that many bytes. The program is
// forked for each request before its own static initialisers run, so that it starts as it would
// alone, and its output becomes one frame. Anything unusual just ends the batch.
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { kMostArguments = 256, kMostMilliseconds = 500, kMostBytes = 4 << 20 };

static int request_argc;
static char* request_argv[kMostArguments + 1];

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
int __real_main(int argc, char** argv, char** environment);

int __wrap_main(int argc, char** argv, char** environment) {
  if (request_argc == 0) return __real_main(argc, argv, environment);
  request_argv[0] = argv[0];
  return __real_main(request_argc, request_argv, environment);
}
// NOLINTEND(bugprone-reserved-identifier)

static void require(int condition) {
  if (!condition) _exit(0);
}

static long long milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (now.tv_sec * 1000LL) + (now.tv_nsec / 1000000);
}

static char* take_frame(char** stream, uint64_t* size) {
  memcpy(size, *stream, sizeof *size);
  char* bytes = *stream + sizeof *size;
  *stream = bytes + *size;
  return bytes;
}

static int nameless_file(void) {
  const int file = open(".batch", O_RDWR | O_CREAT | O_EXCL, 0600);
  require(file >= 0 && unlink(".batch") == 0);
  return file;
}

static void take_arguments(char** stream) {
  uint64_t size = 0;
  char* argument = take_frame(stream, &size);
  for (request_argc = 1; argument < *stream; argument += strlen(argument) + 1) {
    require(request_argc < kMostArguments);
    request_argv[request_argc++] = argument;
  }
  request_argv[request_argc] = NULL;
}

static void refill(int file, const char* bytes, uint64_t size) {
  require(pwrite(file, bytes, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0);
  lseek(file, 0, SEEK_SET);
}

// Programs often have a function of their own called write.
static off_t send_frame(int file, int replies) {
  static char buffer[65536];
  const off_t size = lseek(file, 0, SEEK_END);
  const uint64_t header = (uint64_t)size;
  require(size >= 0 && syscall(SYS_write, replies, &header, sizeof header) == sizeof header);
  for (off_t sent = 0; sent < size;) {
    const ssize_t count = pread(file, buffer, sizeof buffer, sent);
    require(count > 0 && syscall(SYS_write, replies, buffer, (size_t)count) == count);
    sent += count;
  }
  return size;
}

// Returns only where there is no batch, and in each child.
__attribute__((constructor(101))) static void serve_batch(void) {
  if (getenv("GAUNTLET_BATCH") == NULL) return;
  struct stat requests;
  require(fstat(0, &requests) == 0);
  char* stream =
      (char*)mmap(NULL, (size_t)requests.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
  require(stream != MAP_FAILED);
  const char* const stream_end = stream + requests.st_size;
  const int replies = dup(1);
  require(replies >= 0 && dup2(nameless_file(), 0) == 0 && dup2(nameless_file(), 1) == 1);

  const long long deadline = milliseconds() + kMostMilliseconds;
  for (off_t sent = 0; stream < stream_end && sent < kMostBytes && milliseconds() < deadline;) {
    take_arguments(&stream);
    uint64_t size = 0;
    const char* input = take_frame(&stream, &size);
    refill(0, input, size);
    refill(1, "", 0);
    const pid_t child = fork();
    if (child == 0) return;
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    sent += send_frame(1, replies);
  }
  _exit(0);
}

#ifdef __cplusplus
}
#endif
