/* The start of a C or C++ file that holds many edits; see schema.hpp. It includes no header, and
   gives the library's functions other names, so that none clashes with a student's.

   With GAUNTLET_EDIT, the program runs once with that edit. With GAUNTLET_SERVE it is forked for
   each request, before its own static initialisers run. served_variants.cpp has the protocol. */
extern char* gauntlet_getenv(const char*) __asm__("getenv");
extern long gauntlet_atol(const char*) __asm__("atol");
extern int gauntlet_fork(void) __asm__("fork");
extern int gauntlet_waitpid(int, int*, int) __asm__("waitpid");
extern void gauntlet_exit(int) __asm__("_exit");
extern int gauntlet_dup2(int, int) __asm__("dup2");
extern int gauntlet_mkstemp(char*) __asm__("mkstemp");
extern int gauntlet_ftruncate(int, long) __asm__("ftruncate");
extern long gauntlet_lseek(int, long, int) __asm__("lseek");
extern long gauntlet_pread(int, void*, long, long) __asm__("pread");
extern long gauntlet_pwrite(int, const void*, long, long) __asm__("pwrite");
extern long gauntlet_writev(int, const long*, int) __asm__("writev");
extern char* gauntlet_mmap(void*, long, int, int, int, long) __asm__("mmap");
extern int gauntlet_setitimer(int, const long*, long*) __asm__("setitimer");

enum { kGauntletLines = 4096, kGauntletOutput = 1 << 18, kGauntletStopped = 3 };

/* The server and each of its children share this. */
struct GauntletRun {
  long ending;
  long steps;
  char lines[kGauntletLines];
};

static struct GauntletRun gauntlet_alone;
static struct GauntletRun* gauntlet_run = &gauntlet_alone;
static long gauntlet_edit;
static long gauntlet_most_steps = -1;
static long gauntlet_most_output;

static int gauntlet_step(void) {
  const long steps = ++gauntlet_run->steps;
  if (gauntlet_most_steps < 0 || (steps & 511) != 0) return 0;
  if (steps < gauntlet_most_steps && gauntlet_lseek(1, 0, 1) <= gauntlet_most_output) return 0;
  gauntlet_run->ending = kGauntletStopped;
  gauntlet_exit(0);
  return 1;
}

static int gauntlet_at(int line, int first, int last) {
  gauntlet_run->lines[line % kGauntletLines] = 1;
  gauntlet_step();
  return first <= gauntlet_edit && gauntlet_edit <= last;
}

static int gauntlet_file(void) {
  char name[] = ".gauntlet-XXXXXX";
  return gauntlet_mkstemp(name);
}

/* Moves past one frame, and returns its bytes. */
static const char* gauntlet_frame(const char** stream, long* size) {
  const char* bytes = *stream + sizeof *size;
  __builtin_memcpy(size, *stream, sizeof *size);
  *stream = bytes + *size;
  return bytes;
}

static void gauntlet_reply(int replies, int status, int wants_lines) {
  static char output[kGauntletOutput];
  static long facts[2 + kGauntletLines];
  long sizes[2];
  long parts[8];
  int count = 2;
  int line;
  sizes[0] = gauntlet_pread(1, output, gauntlet_most_output, 0);
  if (sizes[0] < 0) gauntlet_exit(0);
  /* 27 is the timer's signal. */
  facts[0] = status == 27 ? (long)kGauntletStopped : (status != 0 ? 1 : gauntlet_run->ending);
  facts[1] = gauntlet_run->steps;
  for (line = 0; wants_lines && line < kGauntletLines; ++line) {
    if (gauntlet_run->lines[line]) facts[count++] = line;
  }
  sizes[1] = count * (long)sizeof(long);
  parts[0] = (long)&sizes[0];
  parts[2] = (long)output;
  parts[3] = sizes[0];
  parts[4] = (long)&sizes[1];
  parts[6] = (long)facts;
  parts[7] = sizes[1];
  parts[1] = parts[5] = sizeof(long);
  gauntlet_writev(replies, parts, 4);
}

/* Returns only where there are no requests, and in each child. */
__attribute__((constructor(101))) static void gauntlet_serve(void) {
  const int replies = 9;
  const char* stream = gauntlet_getenv("GAUNTLET_EDIT");
  const char* end;
  long size;
  int shared;
  if (stream) gauntlet_edit = gauntlet_atol(stream);
  if (!gauntlet_getenv("GAUNTLET_SERVE")) return;
  size = gauntlet_lseek(0, 0, 2);
  stream = gauntlet_mmap(0, size, 1, 2, 0, 0); /* to read, and private */
  end = stream + size;
  shared = gauntlet_file();
  gauntlet_ftruncate(shared, sizeof *gauntlet_run);
  gauntlet_run = (struct GauntletRun*)gauntlet_mmap(0, sizeof *gauntlet_run, 3, 1, shared, 0);
  gauntlet_dup2(1, replies);
  gauntlet_dup2(0, 2); /* It cannot be written, so nothing is. */
  gauntlet_dup2(gauntlet_file(), 0);
  gauntlet_dup2(gauntlet_file(), 1);
  while (stream < end) {
    long job[4];
    long timer[4] = {0, 0, 0, 0};
    const char* input;
    int status = 0;
    __builtin_memcpy(job, gauntlet_frame(&stream, &size), sizeof job);
    gauntlet_frame(&stream, &size);
    gauntlet_frame(&stream, &size);
    input = gauntlet_frame(&stream, &size);
    gauntlet_edit = job[0];
    gauntlet_most_steps = job[1];
    gauntlet_most_output = job[2] < kGauntletOutput ? job[2] : (long)kGauntletOutput;
    __builtin_memset(gauntlet_run, 0, sizeof *gauntlet_run);
    gauntlet_pwrite(0, input, size, 0);
    gauntlet_ftruncate(0, size);
    gauntlet_ftruncate(1, 0);
    gauntlet_lseek(0, 0, 0);
    gauntlet_lseek(1, 0, 0);
    if (gauntlet_fork() == 0) {
      /* A loop that counts no steps is stopped by the timer for CPU time, in microseconds. */
      timer[2] = (20000 + job[1] / 10) / 1000000;
      timer[3] = (20000 + job[1] / 10) % 1000000;
      gauntlet_setitimer(2, timer, 0);
      return;
    }
    if (gauntlet_waitpid(-1, &status, 0) < 0) break;
    gauntlet_reply(replies, status, job[3] != 0);
  }
  gauntlet_exit(0);
}
