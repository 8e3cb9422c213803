// The baseline: posix_spawn and wait, and nothing else. Prints the seconds that each took.
// Usage: spawn_loop COUNT INPUT PROGRAM [ARGUMENT...]
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

extern char** environ;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const long count = strtol(argv[1], NULL, 10);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 0, argv[2], O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, 1, "/dev/null", O_WRONLY, 0);

  const double started = now();
  for (long i = 0; i < count; ++i) {
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, argv[3], &streams, NULL, argv + 3, environ) != 0) return 1;
    if (waitpid(child, &status, 0) != child || status != 0) return 1;
  }
  printf("%.9f\n", (now() - started) / (double)count);
  return 0;
}
